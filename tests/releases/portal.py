"""What only the latest release stores: an application, scored games and contests in mid-round."""

from tests.applications import RemoteApplication
from tests.releases.history import WINNABLE, in_two

ROW = WINNABLE[1][10]  # every round and scored game here has this deck, so that it can be won
OPENING, REST = in_two(ROW["solution"], 30)
KNOWN_ROUNDS = f"""
from games.models import Deal
Deal.objects.exclude(contest_id=None).update(deck={ROW["deck"].replace(" ", "")!r})
"""
RANK_SCORED_GAMES = """
from games.models import Deal, Game
Deal.objects.filter(kind="custom").exclude(scoring="none").update(kind="random")
Game.objects.filter(kind="custom").exclude(scoring="none").update(kind="random", forfeit="")
"""


def deal_round(api, contest, number=1):
    return api.post(f"contests/{contest['id']}/games/", {"round": number}).ok(201)


class Portal:
    """Adds its players to `history.players`. `contests` and `rounds` are by name."""

    def __init__(self, history):
        self.history = history
        self.key = key = RemoteApplication(history.server, "--origin=https://portal.example")
        for name in ("anna", "boris", "vera", "leaver"):
            history.players[name] = key.browser_of(name, expires_in=30 * 86400)
            key.put(f"app/groups/club/players/{name}/").ok(204)
        key.put("app/players/anna/", {"display_name": "Анна 🌸"}).ok()
        anna, boris, vera, leaver = (history.players[name] for name in list(history.players)[-4:])

        self.contests = {
            name: organiser.post("contests/", {"kind": "random"} | terms).ok(201)
            for name, (organiser, terms) in {
                "club": (key, {"rounds": 2, "group": "club", "scoring": "standard", "hints": True}),
                "scored": (anna, {"rounds": 2, "scoring": "standard", "rank_by": "score"}),
                "vegas": (key, {"rounds": 2, "scoring": "vegas", "rank_by": "score"}),
                "closed": (key, {"scoring": "standard", "rank_by": "score"}),
                "upcoming": (key, {"starts_at": "2027-01-01T00:00:00Z"}),
                "public": (history.players["masha"], {"name": "Пятница", "rank_by": "moves"}),
            }.items()
        }
        scored = [
            (anna, anna.deal(deck=ROW["deck"], scoring="standard")),
            (boris, boris.deal(deck=ROW["deck"], scoring="vegas")),
            (vera, vera.deal(deck=ROW["deck"], scoring="vegas", draw=3)),
        ]
        history.shell(KNOWN_ROUNDS + RANK_SCORED_GAMES)
        history.win(*scored[0], ROW)
        for api, game in scored[1:]:
            api.act(api.play(game, "draw"), "abandon").ok()
        self.contests["challenge"] = anna.post("contests/", {"game": scored[0][1]["id"]}).ok(201)

        self.rounds = {}
        for name in ("club", "scored", "closed", "challenge", "public"):
            contest = self.contests[name]
            winner, playing = boris, vera
            if name == "public":
                winner, playing = history.players["masha"], history.players["cheat"]
            history.win(winner, deal_round(winner, contest), ROW)
            self.rounds[name] = playing.play(deal_round(playing, contest), OPENING)
        vera.play(deal_round(vera, self.contests["vegas"]), in_two(OPENING, 20)[0])
        for api in (anna, leaver):
            api.play(deal_round(api, self.contests["club"], 2), "draw")
        key.put(f"contests/{self.contests['club']['id']}/struck/{anna.player['id']}/").ok(204)
        key.post(f"contests/{self.contests['closed']['id']}/close/").ok()
        key.delete("app/players/leaver/").ok(204)
        del history.players["leaver"]
        history.clock.advance(seconds=30)
