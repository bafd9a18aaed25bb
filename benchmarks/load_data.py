"""The most that one player or application can pile up, ready to be asked about."""

import os
from dataclasses import dataclass
from datetime import timedelta
from uuid import uuid4

import django
from django.db import connection, transaction

from tests.clients import RemoteApi
from tests.data import rows

SOLVED = next(row for row in rows("solved") if (row["draw"], row["verdict"]) == (1, "winnable"))
DRAW = {"from": "stock"}


@dataclass
class Sizes:
    steps: int = 10_000  # in a long game
    wins: int = 5_000
    entrants: int = 1_000


def set_up_django(server):
    os.environ.update(server.env)
    django.setup()


def renew_allowances():
    from kosynka.http.limits.models import Counter

    Counter.objects.all().delete()
    connection.close()  # it must not cross a fork


class Hoard:
    """A veteran with many wins and a long game, and an application with a full contest."""

    def __init__(self, server, sizes):
        self.url, self.sizes = server.url, sizes
        self.veteran = RemoteApi(server.url).register("veteran")
        self.veteran.play(self.veteran.deal(deck=SOLVED["deck"]), SOLVED["solution"])
        self._repeat_the_win()
        server.run("rebuild_stats", check=True)
        self.long = self._long_game()

        self.application = RemoteApi(server.url)
        self.application.token = server.run("create_application", "Club", check=True).stdout.strip()
        self._fill_a_contest()

    def _long_game(self):
        renew_allowances()
        game = self.veteran.deal(deck=SOLVED["deck"])
        while left := self.sizes.steps - game["moves"]:
            game = self.veteran.act(game, "moves", {"moves": [DRAW] * min(left, 1000)}).ok()
        return game

    @transaction.atomic
    def _repeat_the_win(self):
        """Fourteen a day, each with its deal and its log."""
        from games.models import Deal, Game, Move

        Deal.objects.update(kind="random")
        Game.objects.update(kind="random", forfeit="", plausible=True, elapsed_ms=300_000)
        win = Game.objects.get()
        times = ("created_at", "started_at", "ended_at")
        deals = Deal.objects.bulk_create(
            _copy(win.deal, id=None) for _ in range(1, self.sizes.wins)
        )
        Game.objects.bulk_create(
            _copy(win, id=uuid4(), deal_id=deal.id, **dict.fromkeys(times, then))
            for at, deal in enumerate(deals, 1)
            for then in [win.ended_at - timedelta(days=at / 14)]
        )
        names = [
            f'"{field.column}"' for field in Move._meta.concrete_fields if field.name != "game"
        ]
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO games_move (game_id, {', '.join(names)}) "
                f"SELECT game.id, {', '.join(f'entry.{name}' for name in names)} "
                "FROM games_game game, games_move entry WHERE game.id <> entry.game_id "
                "ORDER BY game.id, entry.seq"
            )
            cursor.execute("ANALYZE")

    def _fill_a_contest(self):
        from games.contests.models import Entrant
        from games.models import Game
        from kosynka.players.applications.players import find_player, put_player
        from kosynka.players.models import Application

        club, first = self.application, {"Kosynka-Player": "0"}
        club.call("PUT", "app/players/0/").ok(201)
        self.contest = club.post("contests/", {"rounds": 10, "kind": "random"}).ok(201)
        for number in range(1, 11):
            path = f"contests/{self.contest['id']}/games/"
            club.post(path, {"round": number}, first).ok(201)
        with transaction.atomic():
            application = Application.objects.get()
            for number in range(1, self.sizes.entrants):
                put_player(application, str(number))
            players = [find_player(application, str(at)) for at in range(self.sizes.entrants)]
            entrant, games = Entrant.objects.get(), list(Game.objects.filter(is_contest=True))
            Entrant.objects.bulk_create(
                _copy(entrant, id=None, player_id=player.pk) for player in players[1:]
            )
            Game.objects.bulk_create(
                _copy(game, id=uuid4(), player_id=one.pk) for one in players[1:] for game in games
            )


def _copy(row, **changes):
    values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return type(row)(**values | changes)
