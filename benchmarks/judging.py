"""What judging adds to a rated game's winning move. moves.py runs this on its database.

It calls the services, because the API does not let a rated game's cards be chosen.
"""

import time
from itertools import cycle

from benchmarks.stopwatch import medians
from games.models import Deal, Kind
from games.rules import Rules, parse_deck
from games.rules.cards import pack
from games.rules.typed import read_move
from games.services.dealing import start_game
from games.services.playing import make_move, make_moves
from kosynka.players.models import Player
from tests.data import rows


def compare(rounds: int) -> None:
    player, solved = Player.objects.create_user("judging"), cycle(rows("solved"))

    def one_round() -> dict[str, float]:
        row, taken = next(solved), {}
        rules, deck = Rules(row["draw"]), pack(parse_deck(row["deck"]))
        *line, last = map(read_move, row["solution"].split())
        for case, rated in (("rated", True), ("ordinary", False)):
            deal = Deal.under(rules, owner=player, kind=Kind.RANDOM, deck=deck)
            game_id = start_game(player, deal, rated=rated)[0].id
            make_moves(player, game_id, line)
            start = time.perf_counter()
            won = make_move(player, game_id, last).game
            taken[case] = (time.perf_counter() - start) * 1000
            assert (won.luck is not None) == rated
        return taken | {"judging": taken["rated"] - taken["ordinary"]}

    taken = medians(min(rounds, 100), one_round)
    print(f"the winning move: rated {taken['rated']:.2f} ms, ordinary {taken['ordinary']:.2f} ms")
    print(f"  judging a won game, and storing its luck and skill: {taken['judging']:.2f} ms")
