"""Leaderboards of a world, of a group and of a list of friends."""

from uuid import uuid4

import pytest

from kosynka.players.applications.groups import add_to_group
from kosynka.players.applications.services import create_application
from kosynka.players.deletion import delete_application
from stats.models import DayCount, Standing, StoredLeaderboard, Tally
from tests.clients import LocalApi
from tests.stats.results import external_player, newcomer, win

MOVES = {"a": 90, "b": 100, "c": 110, "d": 110, "e": 120, "f": 130, "g": 140}
CHAT = [(1, "b"), (2, "c"), (2, "d"), (4, "f"), (5, "g")]


class Club(LocalApi):
    def __init__(self, clock):
        super().__init__()
        self.application, self.token = create_application("Club")
        self.players = {name: external_player(self.application, name) for name in [*MOVES, "idle"]}
        for name, moves in MOVES.items():
            clock.advance(seconds=1)
            win(self.players[name], moves=moves)
        for name in [*"bcdfg", "idle"]:
            add_to_group(self.application, "chat", self.players[name])

    def board(self, query, player=None):
        return self.get(f"leaderboards/moves/?{query}", player and {"Kosynka-Player": player})

    def walk(self, answer):
        return ranks(answer) + (self.walk(self.get(answer["next"]).ok()) if answer["next"] else [])

    def ids(self, names):
        return ",".join(str(self.players[name].id) for name in names)


def ranks(answer):
    return [(row["rank"], row["player"]["display_name"]) for row in answer["results"]]


@pytest.fixture
def club(db, clock):
    return Club(clock)


def test_each_world_has_its_own_leaderboards_and_statistics(club, visitor):
    outsider = win(newcomer("outsider"), moves=80).player
    assert ranks(visitor.get("leaderboards/moves/").ok()) == [(1, "outsider")]
    first = club.board("limit=1").ok()
    assert (ranks(first), first["total"]) == ([(1, "a")], 7)
    assert first["results"][0]["player"]["external_id"] == "a"
    visitor.get(first["next"]).problem(400, "invalid")
    for name in (club.players["a"].id, club.players["a"].username):
        assert club.get(f"players/{name}/stats/").ok()["draw1"]["ranks"]["moves"]["rank"] == 1
        visitor.get(f"players/{name}/stats/").problem(404, "not_found")
    club.get(f"players/{outsider.id}/stats/").problem(404, "not_found")


def test_ranks_the_total_and_pages_are_within_a_group(club):
    for limit in range(1, 7):
        assert club.walk(club.board(f"group=chat&limit={limit}").ok()) == CHAT
    answer = club.board("group=chat&limit=1", "f").ok()
    assert (answer["me"]["rank"], answer["total"]) == (4, 5)
    assert club.board("group=chat", "idle").ok()["me"] is None
    for at, (_, name) in enumerate(CHAT):
        start = max(0, min(at - 1, len(CHAT) - 3))
        assert ranks(club.board("group=chat&around=me&limit=3", name).ok()) == CHAT[start:][:3]


def test_a_group_is_for_its_key_and_its_players(club, api, visitor, clock):
    club.board("group=chat", "a").problem(404, "not_found")
    club.board("group=other").problem(404, "not_found")
    for stranger in (api, visitor):
        stranger.get("leaderboards/moves/?group=chat").problem(404, "not_found")
    assert Club(clock).board("group=chat").ok()["total"] == 5


def test_a_list_of_friends_leaves_out_other_worlds(club, visitor):
    outsider = win(newcomer("outsider"), moves=80).player
    listed = f"players={club.ids('gcc')},{outsider.id},{uuid4()}"
    assert ranks(club.board(listed).ok()) == [(1, "c"), (2, "g")]
    assert club.board(listed, "a").ok()["me"] is None
    assert ranks(visitor.get(f"leaderboards/moves/?{listed}").ok()) == [(1, "outsider")]
    assert ranks(club.board(f"group=chat&players={club.ids('ad')}").ok()) == [(1, "d")]
    assert [club.board(nobody).ok()["total"] for nobody in ("players=", "players=,")] == [0, 0]
    club.board(f"players={club.ids('a' * 101)}").problem(400, "invalid")


def test_a_key_must_say_around_whom(club):
    assert "Kosynka-Player" in club.board("around=me").problem(403, "forbidden")["detail"]


def test_a_deleted_application_leaves_nothing(club):
    assert delete_application(club.application)
    for model in (Standing, Tally, DayCount, StoredLeaderboard):
        assert not model.objects.exists()
