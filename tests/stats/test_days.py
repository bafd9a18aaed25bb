"""Days, weeks and months follow each world's time zone."""

from datetime import UTC, date, datetime, timedelta

import pytest

from games.models import Game
from games.services.deletion import delete_game
from kosynka.players.applications.services import create_application
from kosynka.players.deletion import delete_application
from kosynka.players.models import Application
from stats.leaderboards import Leaderboard
from stats.models import DayCount
from stats.ranking import Ranking
from tests.stats.checks import check_against_a_naive_recount, check_against_a_rebuild, rebuild
from tests.stats.results import MERGED, external_player, give_up, newcomer, player_of, win
from tests.stats.test_leaderboards import board

TICK = timedelta(microseconds=1)
# A day on which the clocks change, when it starts in UTC, and its hours.
CHANGES = [
    ("America/New_York", "2027-03-14", "2027-03-14T05:00", 23),
    ("America/New_York", "2026-11-01", "2026-11-01T04:00", 25),  # a month starts, and a week ends
    ("Australia/Sydney", "2027-10-03", "2027-10-02T14:00", 23),
    ("Australia/Sydney", "2027-04-04", "2027-04-03T13:00", 25),
    ("America/Havana", "2027-03-14", "2027-03-14T05:00", 23),  # midnight is skipped
    ("America/Havana", "2026-11-01", "2026-11-01T04:00", 25),  # and here it comes twice
]


def moment(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def wins_on(day, world=None):
    return sum(
        row.value for row in Ranking(Leaderboard.of("wins", 1, "day", day, world=world)).rows()
    )


@pytest.mark.parametrize(("zone", "day", "start", "hours"), CHANGES)
def test_a_day_on_which_the_clocks_change(visitor, clock, settings, zone, day, start, hours):
    settings.KOSYNKA_TIME_ZONE, day, start = zone, date.fromisoformat(day), moment(start)
    end, player = start + timedelta(hours=hours), newcomer("masha")
    for clock.now in (start - TICK, start, end - TICK):
        win(player, undos=1)
    today = board(visitor, "wins/?period=day")
    assert today["results"][0]["value"] == 2
    assert [datetime.fromisoformat(today[name]) for name in ("starts_at", "ends_at")] == [
        start,
        end,
    ]
    clock.now = end
    win(player, undos=1)
    assert [wins_on(day + timedelta(offset)) for offset in (-1, 0, 1)] == [1, 2, 1]
    check_against_a_naive_recount()
    check_against_a_rebuild()


def test_each_world_has_its_own_zone_and_a_rebuild_follows_a_change(db, clock):
    club = create_application("Club", time_zone="Asia/Vladivostok")[0]
    member, public = external_player(club, "member"), newcomer("masha")
    clock.now = moment("2026-05-31T20:00")  # Monday, 1 June in Vladivostok
    win(member, daily=date(2026, 6, 1)), give_up(member), win(public)
    may, june = date(2026, 5, 31), date(2026, 6, 1)
    assert [wins_on(may), wins_on(may, club.id), wins_on(june, club.id)] == [1, 0, 1]
    check_against_a_rebuild()
    Application.objects.update(time_zone="America/Los_Angeles")
    clock.advance(days=2)
    delete_game(Game.objects.get(status="abandoned"))
    assert "Days on the dashboard: 2 corrected" in rebuild()
    assert [wins_on(may), wins_on(may, club.id), wins_on(june, club.id)] == [1, 1, 0]
    daily = Leaderboard.of("time", 1, "daily", june, world=club.id)
    assert Ranking(daily).page().total == 1
    assert daily.bounds() == (moment("2026-06-01T00:00"), moment("2026-06-02T00:00"))
    check_against_a_naive_recount()
    Application.objects.update(time_zone="Asia/Tokyo")
    delete_application(club)
    assert not DayCount.objects.filter(world=club.id)


@pytest.mark.parametrize(
    ("query", "starts_at", "ends_at"),
    [
        ("period=week", "2026-12-20T21", "2026-12-27T21"),
        ("period=month&date=2028-02-10", "2028-01-31T21", "2028-02-29T21"),
        ("period=daily", "2026-12-23T21", "2026-12-24T21"),
        ("period=day&date=0001-01-01", "0001-01-01T00", "0001-01-01T21"),
        ("period=month&date=9999-12-31", "9999-11-30T21", "9999-12-31T23"),
    ],
)
def test_when_a_leaderboard_starts_and_ends(visitor, clock, settings, query, starts_at, ends_at):
    settings.KOSYNKA_TIME_ZONE = "Europe/Moscow"
    answer = board(visitor, f"time/?{query}")
    assert (answer["starts_at"][:13], answer["ends_at"][:13]) == (starts_at, ends_at)


def calendar(api, query=""):
    answer = api.get(f"me/daily/?{query}").ok()
    days = [(int(day["date"][-2:]), day["status"], day["game"]) for day in answer["days"]]
    return days, answer["streak"], answer["best_streak"]


def test_the_calendar_marks_each_deal_that_was_begun(api, clock):
    player, today = player_of(api), clock.now.date()
    api.deal(kind="daily")  # dealt, and not begun
    assert calendar(api) == ([], 0, 0)
    give_up(player, daily=today)
    won = win(player, daily=today, forfeit="known_deal")
    win(player, daily=today, forfeit="known_deal")
    later = win(player, daily=today.replace(day=3))
    give_up(player, daily=today.replace(day=3))
    left = give_up(player, daily=today.replace(day=9))
    merged = win(player, daily=today, draw=3, **MERGED)
    november = give_up(player, daily=date(2026, 11, 30))
    days = [(3, "won_later", later), (9, "unfinished", left), (24, "won", won)]
    assert calendar(api) == ([(day, status, str(game.id)) for day, status, game in days], 1, 1)
    assert calendar(api, "draw=3") == ([(24, "won_later", str(merged.id))], 0, 0)
    assert calendar(api, "month=2026-11") == ([(30, "unfinished", str(november.id))], 1, 1)
    for month in ("2026-13", "2026-12-01", "december", "0000-01"):
        api.get(f"me/daily/?month={month}").problem(400, "invalid")
    assert calendar(api, "month=9999-12")[0] == []


def test_today_breaks_a_streak_only_once_it_has_ended(api, clock, settings):
    settings.KOSYNKA_TIME_ZONE = "America/New_York"
    for day in (1, 2, 3, 5, 6):
        clock.now = moment(f"2027-01-0{day}T12:00")
        win(player_of(api), daily=clock.now.date())
    clock.now = moment("2027-01-08T05:00") - TICK  # the end of the 7th
    assert calendar(api)[1:] == (2, 3)
    clock.now += TICK
    assert calendar(api)[1:] == (0, 3)
