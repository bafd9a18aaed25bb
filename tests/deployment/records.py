"""A service with some of everything on record, and ways to tell that all of it is still there."""

from tests.clients import PASSWORD, RemoteApi
from tests.data import rows
from tests.deployment.programs import output_of
from tests.servers import KOSYNKA

EVERY_ROW = """
from pprint import pformat
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    for row in model._base_manager.values():
        print(model._meta.label, pformat(row, width=10**6))  # sorted, as PostgreSQL reorders JSON
"""
OPERATOR = """
from django.contrib.auth.models import Group, Permission
from kosynka.players.models import Player
group = Group.objects.create(name="tabs\\t, lines\\n and \\\\N")
group.permissions.set(Permission.objects.all()[:3])
Player.objects.create_superuser("operator").groups.add(group)
"""
AS_IF_SHUFFLED = """
from games.models import Deal, Game
Deal.objects.update(kind="random")
Game.objects.update(kind="random", forfeit="")
"""
PACK_A_LOG = """
from games.models import Game
from games.services.packing import pack_logs
assert pack_logs(Game.objects.filter(status="won", player__is_guest=False))
"""


def in_django(code, env):
    return output_of(*KOSYNKA, "shell", "--no-imports", "-c", code, env=env)


def every_row(env):
    """As Django reads them, so the same from either database, with times to the microsecond."""
    return sorted(in_django(EVERY_ROW, env).splitlines())


class Records:
    def __init__(self, server):
        masha, guest = RemoteApi(server.url).register("Маша"), RemoteApi(server.url).sign_in()
        row = next(row for row in rows("solved") if row["draw"] == 1)
        games = [(api, api.deal(deck=row["deck"])) for api in (masha, guest)]
        in_django(OPERATOR + AS_IF_SHUFFLED, server.env)
        for api, game in games:
            api.play(game, row["solution"])
        guest.play(guest.deal(draw=3), "draw")
        guest.deal()

        self.game = masha.play(masha.deal(), "draw draw")
        self.board_before = self.game["board"]
        masha.play(self.game, "draw draw")
        masha.act(self.game, "undo").ok()
        masha.act(self.game, "pause").ok()
        self.tokens = masha.token, guest.token
        self.key = server.run("create_application", "Клуб", "--origin", "https://a.example").stdout
        self.club = self._fill_a_world(self.client(server, self.key.strip()))
        self.answers = self.ask(server)
        assert self.answers[masha.token, "leaderboards/moves/"]["total"] == 2
        in_django(PACK_A_LOG, server.env)

    def _fill_a_world(self, club):
        """Returns the paths that show it."""
        club.call("PUT", "app/players/tg:1/", {"display_name": "Маша🌸"}).ok(201)
        club.call("PUT", "app/groups/chat/players/tg:1/").ok(204)
        club.post("app/players/tg:1/tokens/").ok(201)
        terms = {"kind": "random", "group": "chat", "scoring": "vegas"}
        contest = f"contests/{club.post('contests/', terms).ok(201)['id']}/"
        club.post(f"{contest}games/", {"round": 1}, {"Kosynka-Player": "tg:1"}).ok(201)
        club.post(f"{contest}close/").ok()
        return ["app/", "app/groups/chat/players/", "app/events/", contest, f"{contest}standings/"]

    def ask(self, server):
        club = self.client(server, self.key.strip())
        answers = {path: club.get(path).ok() for path in self.club}
        for token in self.tokens:
            api = self.client(server, token)
            paths = ["me/", "me/stats/", "games/", "games/current/"]
            paths += [f"leaderboards/{name}/" for name in ("wins", "time", "moves")]
            for game in api.get("games/").ok()["results"]:
                paths += [f"games/{game['id']}/{part}" for part in ("log/?limit=1000", "replay/")]
            answers |= {(token, path): api.get(path).ok() for path in paths}
        return answers

    def client(self, server, token):
        api = RemoteApi(server.url)
        api.token = token
        return api

    def check_and_play_on(self, server):
        assert self.ask(server) == self.answers
        masha = self.client(server, self.tokens[0])
        assert masha.act(self.game, "redo").ok()["moves"] == 4
        assert masha.act(self.game, "undo", {"to_move": 2}).ok()["board"] == self.board_before
        RemoteApi(server.url).sign_in("login", {"username": "маша", "password": PASSWORD})
        # New rows must get ids that are free.
        newcomer = RemoteApi(server.url).sign_in()
        newcomer.act(newcomer.play(newcomer.deal(), "draw"), "abandon").ok()
        club = self.client(server, self.key.strip())
        club.post("contests/", {"kind": "random"}).ok(201)
        assert [event["id"] for event in club.get("app/events/").ok()["results"]] == [1, 2, 3, 4]
