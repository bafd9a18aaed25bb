from random import Random

import pytest

from games.contests.models import Contest
from games.models import Game
from games.services.deletion import delete_game
from games.services.ending import set_disqualified
from kosynka.players.bans import set_banned
from kosynka.players.models import Player
from tests.clients import moves
from tests.games.contests.naive import recount
from tests.games.contests.playing import (
    SOLVED,
    at,
    enter,
    guests,
    make,
    opening,
    ranks,
    table,
    win,
)

pytestmark = pytest.mark.usefixtures("known", "clock")


def player_of(api):
    return Player.objects.get(id=api.player["id"])


def strike(organiser, contest, api, method="PUT"):
    return organiser.call(method, at(contest, f"struck/{api.player['id']}/"))


def test_a_row_shows_how_far_an_entrant_has_got(api, clock):
    contest = make(api, rounds=2, hints=True)
    game = enter(api, contest, 2)
    clock.advance(seconds=7)
    api.play(game, opening(2, 31))
    game = api.act(game, "undo").ok()
    clock.advance(seconds=60)
    api.act(game, "hint").ok()
    cards = sum(map(len, game["board"]["foundations"].values()))
    played = {"game": game["id"], "status": "active", "elapsed_ms": 7000, "moves": 30}
    played |= {"score": None, "cards": cards, "undos": 1, "hints": 1}
    row = {"rank": 1, "player": api.player, "won": 0, "value": 0, "cards": cards}
    row |= {"struck": False, "rounds": [None, played]}
    assert cards
    assert table(api, contest) == {"results": [row], "next": None, "total": 1, "me": row}


def test_ties_share_a_rank_and_pages_follow_the_order(api, clock):
    contest, entrants = make(api), guests(5)
    for entrant, seconds in zip(entrants, (90, 60, 60, None, 30), strict=True):
        game = enter(entrant, contest)
        if seconds:
            clock.advance(seconds=seconds)
            win(entrant, game)
    ids = [entrants[number].player["id"] for number in (4, 1, 2, 0, 3)]
    assert ranks(api, contest) == list(zip((1, 2, 2, 4, 5), ids, strict=True))
    first = table(entrants[3], contest, "?limit=2")
    assert (first["total"], first["me"]["rank"]) == (5, 5)
    assert [row["rank"] for row in api.get(first["next"]).ok()["results"]] == [2, 4]
    around = table(entrants[3], contest, "?limit=2&around=me")
    assert ([row["rank"] for row in around["results"]], around["next"]) == ([4, 5], None)
    api.get(first["next"].replace(contest["id"], make(api)["id"])).problem(400, "invalid")


def test_the_organiser_strikes_out_and_restores(api):
    contest, (fast, slow) = make(api), guests(2)
    win(fast, enter(fast, contest))
    enter(slow, contest)
    before = ranks(api, contest)
    strike(slow, contest, fast).problem(403, "forbidden")
    strike(api, contest, api).problem(404, "not_found")
    for _ in range(2):
        strike(api, contest, fast).ok(204)
    assert ranks(api, contest) == [(1, slow.player["id"]), (None, fast.player["id"])]
    strike(api, contest, fast, "DELETE").ok(204)
    assert ranks(api, contest) == before


def test_an_unchanged_table_is_a_304_and_every_change_is_seen(api, clock):
    contest, (other, third) = make(api, rounds=2, hints=True), guests(2)
    path, game = at(contest, "standings/"), enter(other, contest)
    changes = [
        lambda: enter(third, contest),
        lambda: enter(other, contest, 2),
        lambda: other.play(game, "draw"),
        lambda: other.act(game, "hint").ok(),
        lambda: other.act(game, "abandon").ok(),
        lambda: other.call("PATCH", "me/", {"username": "masha"}).ok(),
        lambda: other.register("masha"),
        lambda: set_disqualified(Game.objects.get(id=game["id"]), True),
        lambda: strike(api, contest, third).ok(204),
        lambda: strike(api, contest, third, "DELETE").ok(204),
        lambda: set_banned(player_of(third), True),
        lambda: set_banned(player_of(third), False),
        lambda: clock.advance(weeks=1),
        lambda: delete_game(Game.objects.get(id=game["id"])),
        lambda: third.post("me/delete/").ok(204),
    ]
    seen = api.get(path)
    for number, change in enumerate(changes):
        for tag in (seen.headers["ETag"], f'"other", W/{seen.headers["ETag"]}'):
            unchanged = api.get(path, {"If-None-Match": tag})
            assert (unchanged.status, unchanged.text) == (304, "")
        change()
        now = api.get(path, {"If-None-Match": seen.headers["ETag"]})
        assert now.ok() != seen.json, number
        seen = now
    asked = {"If-None-Match": seen.headers["ETag"]}
    assert (other.get(path, asked).status, api.get(path + "?limit=1", asked).status) == (200, 200)
    far = api.get(path, asked | {"Origin": "https://club.example"})
    assert far.status == 304
    assert "etag" in far.headers["Access-Control-Expose-Headers"].lower()


@pytest.mark.parametrize(
    ("seed", "terms"),
    [
        (0, {"rank_by": "time"}),
        (1, {"rank_by": "moves", "pause": True}),
        (2, {"rank_by": "score", "scoring": "standard"}),
        (3, {"rank_by": "score", "scoring": "vegas"}),
    ],
)
def test_standings_equal_a_naive_recount_from_the_logs(api, clock, settings, seed, terms):
    settings.KOSYNKA_STRICT_RANKING, chance = True, Random(seed)
    contest, entrants = make(api, rounds=2, **terms), guests(5)

    def check():
        rows = [
            (
                row["rank"],
                row["player"] and row["player"]["id"],
                row["won"],
                row["value"],
                row["cards"],
            )
            for row in table(api, contest)["results"]
        ]
        assert rows == recount(Contest.objects.get())

    for turn in range(20):
        entrant, number = chance.choice(entrants), chance.randint(1, 2)
        game = entrant.post(at(contest, "games/"), {"round": number}).json
        clock.advance(seconds=chance.choice([1, 40, 40, 400]))
        rest = moves(SOLVED[number - 1]["solution"])[game["moves"] :]
        action, body = chance.choice(
            [("moves", {"moves": rest}), ("moves", {"moves": rest[:25]})] * 3
            + [("undo", {}), ("abandon", {})]
        )
        entrant.act(game, action, body)
        if turn % 7 == 3:
            check()
    assert Game.objects.filter(status="won").exists() or terms["scoring"] == "vegas"
    for entrant in entrants:
        entrant.post(at(contest, "games/"), {"round": 1})
    api.post(at(contest, "close/")).ok()
    check()
    strike(api, contest, entrants[0]).ok(204)
    set_banned(player_of(entrants[1]), True)
    check()
    set_disqualified(player_of(entrants[2]).games.first(), True)
    entrants[3].post("me/delete/").ok(204)
    check()


def test_a_round_that_was_too_fast_counts_as_not_won(api, clock, settings):
    settings.KOSYNKA_STRICT_RANKING, settings.KOSYNKA_MIN_PACE_MS = True, 1000
    contest = make(api, scoring="standard", rank_by="score")
    game = enter(api, contest)
    clock.advance(seconds=30)
    game, row = win(api, game), table(api, contest)["me"]
    assert (game["unranked_detail"], row["won"], row["cards"]) == ("contest", 0, 52)
    assert row["value"] == recount(Contest.objects.get())[0][3] < 1000 < game["score"]


def test_games_without_progress_columns_are_counted_all_the_same(api, clock, settings):
    """The previous release leaves these columns empty, or behind the log."""
    settings.KOSYNKA_STRICT_RANKING = True
    contest = make(api, rounds=2, scoring="standard", rank_by="score")
    win(api, enter(api, contest))
    game = enter(api, contest, 2)
    clock.advance(seconds=5)
    api.play(game, opening(2, 40))
    expected = table(api, contest)
    Game.objects.update(cards_up=None, step_score=None, step_ms=None, progress_length=None)
    Game.objects.filter(id=game["id"]).update(cards_up=0, step_ms=0, progress_length=0)
    assert table(api, contest) == expected


def test_a_row_says_whether_it_was_struck_out(api):
    [entrant], contest = guests(1), make(api)
    enter(entrant, contest)
    for method, struck in (("PUT", True), ("DELETE", False)):
        api.call(method, at(contest, f"struck/{entrant.player['id']}/")).ok(204)
        assert table(entrant, contest)["me"]["struck"] is struck
