"""`python -m tests.stats.racing`: players, operators and rebuilds at once, on an empty database.

Each racer is a thread with its own connection. A deadlock or a lost count ends in a traceback.
"""

import random
import threading
from functools import partial

import django
from django.core.management import call_command

PLAYERS, WINS = 6, 6


def main():
    from django.db import connection
    from django.db.models import F

    from games.models import Game
    from games.services.deletion import delete_game
    from games.services.ending import set_disqualified
    from kosynka.players.bans import set_banned
    from kosynka.players.deletion import delete_player
    from stats.models import DayCount, Tally, Totals
    from tests.clients import race
    from tests.stats import checks
    from tests.stats.results import newcomer, win

    call_command("migrate", verbosity=0)
    players = [newcomer(f"player{number}") for number in range(PLAYERS)]
    guests = [newcomer(f"guest{number}") for number in range(2)]
    for player in players:
        win(player)

    def play(number, finished):
        chance = random.Random(number)
        try:
            for _ in range(WINS):  # two racers share each player, and scores cross both ways
                figures = {"ms": chance.randrange(9000), "moves": chance.randrange(60, 70)}
                win(players[number // 2], undos=chance.randrange(2), **figures)
        finally:
            finished.set()

    def ban(chance):
        player = chance.choice(players)
        set_banned(player, True) or set_banned(player, False)

    def disqualify(chance):
        game = chance.choice(Game.objects.filter(player__in=players))
        set_disqualified(game, not game.disqualified)

    def come_and_go(chance):
        delete_player(win(newcomer(f"passer{chance.random()}"), ms=chance.randrange(9000)).player)

    def win_and_delete(chance):
        delete_game(win(chance.choice(guests), ms=chance.randrange(9000)))

    def rebuild(_chance):
        checks.rebuild()

    def meddle(act, finished):
        chance = random.Random(0)
        act(chance)
        while not all(each.wait(0.02) for each in finished):
            act(chance)

    def closing(call):
        try:
            call()
        finally:
            connection.close()

    def run(*acts):
        finished = [threading.Event() for _ in range(2 * PLAYERS)]
        calls = [partial(play, *each) for each in enumerate(finished)]
        calls += [partial(meddle, act, finished) for act in acts]
        race(*[partial(closing, call) for call in calls])
        checks.check_against_a_naive_recount()
        assert checks.rebuild().count(" 0 corrected") == 3

    run(ban, disqualify, come_and_go, win_and_delete)  # no rebuild covers up for a lost count
    Totals.objects.filter(player__in=players[:3]).delete()
    Tally.objects.filter(shift__lt=12).update(players=F("players") + 1)
    DayCount.objects.update(games=F("games") + 1)
    run(ban, disqualify, come_and_go, win_and_delete, rebuild, rebuild)
    print(sum(Totals.objects.filter(draw=1).values_list("won", flat=True)), "wins")


if __name__ == "__main__":
    django.setup()
    main()
