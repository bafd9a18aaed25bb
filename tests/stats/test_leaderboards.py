from datetime import UTC, date, datetime
from urllib.parse import parse_qs, urlsplit

import pytest

from games.services.ending import set_disqualified
from kosynka.players.bans import set_banned
from kosynka.players.models import Player
from stats import ranking
from stats.leaderboards import Leaderboard
from tests.clients import LocalApi
from tests.stats.results import give_up, newcomer, player_of, win


def names(answer):
    return [row["player"]["username"] for row in answer["results"]]


def lines(answer):
    return [(row["rank"], row["player"]["username"], row["value"]) for row in answer["results"]]


def board(client, query="wins/"):
    return client.get(f"leaderboards/{query}").ok()


def walk(client, answer):
    """The lines of this page and of all that follow it."""
    return lines(answer) + (walk(client, client.get(answer["next"]).ok()) if answer["next"] else [])


@pytest.fixture
def field(db, clock):
    """Seven players in the order a to g, with the ranks 1, 2, 2, 2, 5, 5, 7 on `moves`."""
    clients = {}
    for name, moves in zip("gebafcd", (5000, 130, 127, 90, 130, 127, 127), strict=True):
        clients[name] = LocalApi().register(name * 2)
        clock.advance(seconds=1)
        win(player_of(clients[name]), moves=moves)
    return clients


FIELD = [
    (1, "aa", 90),
    (2, "bb", 127),
    (2, "cc", 127),
    (2, "dd", 127),
    (5, "ee", 130),
    (5, "ff", 130),
    (7, "gg", 5000),
]


def test_an_empty_board(api):
    assert board(api) == {"results": [], "total": 0} | dict.fromkeys(
        ["next", "me", "starts_at", "ends_at"]
    )


def test_a_row_and_the_callers_own(api, visitor, clock):
    game = win(player_of(api), ms=93_000)
    win(player_of(api), ms=93_000)
    row = {"rank": 1, "player": api.player, "value": 93_000, "game": str(game.id)}
    row["achieved_at"] = "2026-12-24T10:00:00.000Z"
    page = {"results": [row], "next": None, "total": 1, "starts_at": None, "ends_at": None}
    assert board(api, "time") == page | {"me": row}
    assert board(visitor, "time/") == page | {"me": None}
    assert "game" not in board(api, "wins/")["me"]
    assert board(api, "time/")["me"]["player"]["guest"] is True


def test_ranks_are_shared_wherever_a_page_cuts_them(field, visitor):
    for limit in range(1, 9):
        assert walk(visitor, board(visitor, f"moves/?limit={limit}")) == FIELD
    assert board(visitor, "moves/?limit=7")["next"] is None
    for rank, name, value in FIELD:
        answer = board(field[name[0]], "moves/?limit=1")
        assert (answer["me"]["rank"], answer["me"]["value"], answer["total"]) == (rank, value, 7)


def test_the_whole_board_streams_in_chunks(field, monkeypatch):
    monkeypatch.setattr(ranking, "_CHUNK", 2)
    rows = ranking.Ranking(Leaderboard.of("moves")).rows()
    assert [(row.rank, row.player.username, row.value) for row in rows] == FIELD


def test_the_page_around_the_caller(field):
    for at, name in enumerate("abcdefg"):
        for limit in (1, 2, 3, 6, 20):
            answer = board(field[name], f"moves/?around=me&limit={limit}")
            start = max(0, min(at - limit // 2, len(FIELD) - limit))
            assert lines(answer) == FIELD[start : start + limit]
            assert answer["me"] in answer["results"]
    assert walk(LocalApi(), board(field["d"], "moves/?around=me&limit=2")) == FIELD[2:]


def test_around_someone_who_is_not_on_the_board(field, api, visitor):
    answer = board(api, "moves/?around=me")
    assert (lines(answer), answer["me"]) == (FIELD, None)
    visitor.get("leaderboards/moves/?around=me").problem(401, "unauthenticated")


def test_a_cursor_repeats_and_skips_nobody_as_the_board_changes(field, visitor, clock):
    first = board(visitor, "moves/?limit=3")
    clock.advance(seconds=1)
    win(newcomer("best"), moves=80)
    win(newcomer("late"), moves=127)
    field["c"].post("me/delete/", {"password": "a red queen on top"}).ok(204)  # the cursor's row
    assert walk(visitor, visitor.get(first["next"]).ok()) == [
        (3, "dd", 127),
        (3, "late", 127),
        (6, "ee", 130),
        (6, "ff", 130),
        (8, "gg", 5000),
    ]


def test_a_page_that_has_emptied_keeps_its_total(field, visitor):
    first = board(visitor, "moves/?limit=6")
    set_banned(player_of(field["g"]), True)
    assert visitor.get(first["next"]).ok() == first | {"results": [], "next": None, "total": 6}


def test_a_cursor_stays_on_its_board(field, visitor, clock):
    first = board(visitor, "moves/?period=day&limit=3")
    clock.advance(days=1)
    assert walk(visitor, first) == FIELD
    [cursor] = parse_qs(urlsplit(first["next"]).query)["cursor"]
    for other in ("wins/?period=day", "moves/?draw=1", "moves/?period=day&date=2026-12-20"):
        reply = visitor.get(f"leaderboards/{other}&cursor={cursor}")
        assert list(reply.problem(400, "invalid")["errors"]) == ["cursor"]


def test_whoever_got_there_first_is_listed_first(visitor, clock):
    early, late = newcomer("early"), newcomer("late")
    for player in (early, late, late, early):
        clock.advance(minutes=1)
        win(player)
    assert lines(board(visitor, "wins/")) == [(1, "late", 2), (1, "early", 2)]
    assert names(board(visitor, "time/")) == ["early", "late"]  # equalling a best does not renew it


@pytest.mark.parametrize(
    ("query", "wins"),
    [
        ("", 4),
        ("period=all&date=1999-01-01", 4),
        ("period=month", 3),
        ("period=month&date=2026-12-01", 1),
        ("period=week", 1),
        ("period=week&date=2026-12-28", 3),
        ("period=week&date=2027-01-03", 3),
        ("period=day", 1),
        ("period=day&date=2027-01-01", 1),
        ("period=day&date=2027-01-02", None),
        ("period=week&date=0001-01-01", None),
        ("period=week&date=9999-12-31", None),
        ("period=daily", None),
        ("draw=3", None),
    ],
)
def test_periods_go_by_the_utc_time_of_the_win(api, clock, query, wins):
    for moment in ("2026-12-31T23:59:59.999", "2027-01-01", "2027-01-03T23:59:59", "2027-01-04"):
        clock.now = datetime.fromisoformat(moment).replace(tzinfo=UTC)
        win(player_of(api))
    me = board(api, f"wins/?{query}")["me"]
    assert (me and me["value"]) == wins


def test_a_daily_deal_counts_within_its_day(visitor, clock):
    day = date(2026, 12, 24)
    win(newcomer("prompt"), daily=day)
    win(newcomer("other"))
    clock.advance(days=1)
    win(newcomer("late"), daily=day)
    assert names(board(visitor, f"time/?period=daily&date={day}")) == ["prompt"]
    assert names(board(visitor, "time/?period=daily")) == []
    assert sorted(names(board(visitor, "time/"))) == ["other", "prompt"]


def test_what_counts_on_which_board(visitor):
    win(newcomer("clean"))
    win(newcomer("undid"), undos=1)
    win(newcomer("hinted"), hints=1)
    win(newcomer("hasty"), ms=100, sent_moves=100)
    win(newcomer("solver"), forfeit="solver")
    win(newcomer("known"), forfeit="known_deal")
    give_up(newcomer("quit"))
    for query, expected in {
        "wins/": "clean hasty hinted undid",
        "moves/?clean=false": "clean hasty hinted undid",
        "time/": "clean hinted undid",
        "wins/?clean=true": "clean hasty",
        "time/?clean=true": "clean",
    }.items():
        assert sorted(names(board(visitor, query))) == expected.split()


def test_a_disqualification_and_its_reversal(api, clock):
    win(player_of(api), moves=120)
    clock.advance(minutes=1)
    second_best = board(api, "moves/"), board(api, "wins/")
    game = win(player_of(api), moves=100)
    best = board(api, "moves/"), board(api, "wins/")
    for disqualified, expected in ((True, second_best), (False, best)):
        set_disqualified(game, disqualified)
        assert (board(api, "moves/"), board(api, "wins/")) == expected
        assert api.get("me/stats/").ok()["total"]["won"] == 2


def test_a_ban_lasts_until_it_is_lifted(field, visitor):
    player = player_of(field["a"])
    set_banned(player, True)
    win(player, moves=95)  # a request that was already under way
    answer = board(visitor, "moves/")
    assert (lines(answer)[0], answer["total"]) == ((1, "bb", 127), 6)
    assert visitor.get("players/aa/stats/").ok()["draw1"]["ranks"]["moves"] is None
    set_banned(player, False)
    assert lines(board(visitor, "moves/")) == FIELD
    assert lines(board(visitor, "wins/"))[0] == (1, "aa", 2)


def test_deleted_players_leave_however_they_are_deleted(field, visitor):
    Player.objects.filter(username__in=["aa", "cc", "gg"]).delete()
    answer = board(visitor, "moves/")
    assert lines(answer) == [(1, "bb", 127), (1, "dd", 127), (3, "ee", 130), (3, "ff", 130)]
    assert answer["total"] == 4


def test_a_new_name_shows_at_once(api):
    win(player_of(api))
    api.call("PATCH", "me/", {"username": "Маша"}).ok()
    assert names(board(api)) == ["Маша"]


def test_the_export_has_every_standing(api, clock):
    win(player_of(api), draw=3, undos=1)
    standings = api.get("me/export/").ok()["standings"]
    assert len(standings) == 3 * 4
    assert {
        "metric": "wins",
        "draw": 3,
        "period": "week",
        "date": "2026-12-21",
        "clean": False,
        "value": 1,
        "achieved_at": "2026-12-24T10:00:00.000Z",
    } in standings


@pytest.mark.parametrize(
    "query",
    [
        *("draw=2", "period=year", "date=2026-02-30", "date=today", "date=%00", "clean=maybe"),
        *("around=you", "limit=0", "limit=101", "cursor=abc", "page=2"),
        *("passes=4", "players=masha", "group=a/b"),
    ],
)
def test_a_bad_parameter_is_named(visitor, query):
    reply = visitor.get(f"leaderboards/wins/?{query}", {"Accept-Language": "ru"})
    [(name, [message])] = reply.problem(400, "invalid")["errors"].items()
    assert name == query.partition("=")[0]
    assert not message.isascii()


def test_an_unknown_board_lists_the_known_ones(visitor):
    reply = visitor.get("leaderboards/streak/")
    assert "wins, time, moves, score, bank" in reply.problem(404, "not_found")["detail"]


def test_queries_are_few(field, visitor, django_assert_max_num_queries):
    with django_assert_max_num_queries(3):
        board(visitor, "moves/?limit=100")
    with django_assert_max_num_queries(6):
        board(field["d"], "moves/?around=me&limit=3")
