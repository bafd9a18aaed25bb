from datetime import date

import pytest

from kosynka.players.applications.services import create_application
from tests.operators import APPLICATIONS, external
from tests.stats.results import give_up, newcomer, win


def columns(chart):
    return {
        bar["column"].name: tuple(bar["column"].values) for bar in chart["bars"] if bar["total"]
    }


@pytest.fixture
def played(db, clock):
    masha, petya = newcomer("Маша"), newcomer("petya")
    clock.advance(days=-40)
    win(masha)
    clock.advance(days=39)
    give_up(masha)
    win(petya, ms=119_999, moves=109)
    clock.advance(days=1)
    win(masha, ms=60_000, moves=100)
    win(masha, ms=10**7, moves=5000, draw=3, forfeit="solver")
    give_up(petya, draw=3)
    give_up(petya, draw=3)


def test_an_empty_dashboard(root):
    page = root.open("/admin/")
    assert page.text.count("Nothing in this range.") == 3
    assert page.context["results"].win_rate is None


def test_the_figures_of_the_last_thirty_days(played, root, api):
    api.play(api.deal(), "draw")
    shown = root.open("/admin/").context
    assert (shown["players"]["total"], shown["players"]["guests"]) == (4, 1)
    assert shown["active"] == {"total": 1, "running": 1}
    assert [(each.won, each.played) for _, each in shown["draws"]] == [(2, 3), (1, 3)]
    assert len(shown["timeline"]["bars"]) == 30
    assert columns(shown["timeline"]) == {"Dec. 23, 2026": (1, 1), "Dec. 24, 2026": (2, 2)}
    times, moves = map(columns, shown["spreads"])
    assert times == {"1–2": (2, 0), "30+": (0, 1)}
    assert moves == {"100–109": (2, 0), "300+": (0, 1)}
    leaders = [[row.player.username for row in each["rows"]] for each in shown["leaders"]]
    assert leaders == [["Маша"]] * 3 + [[]] * 5


def test_a_range_includes_both_its_ends(played, root):
    shown = root.open("/admin/", {"start": "2026-11-14", "end": "2026-12-23"}).context
    assert columns(shown["timeline"]) == {"Nov. 14, 2026": (1, 0), "Dec. 23, 2026": (1, 1)}


def test_a_long_range_goes_by_month(played, root):
    chart = root.open("/admin/", {"start": "2025-01-01"}).context["timeline"]
    assert len(chart["bars"]) == 24
    assert columns(chart) == {"November 2026": (1, 0), "December 2026": (3, 3)}


@pytest.mark.parametrize(
    ("query", "error"),
    [
        ({"start": "soon\0"}, "Enter a valid date."),
        ({"start": "2026-12-25"}, "The range ends before it starts."),
        ({"start": "0001-01-01", "end": "9999-12-31"}, "at most ten years"),
    ],
)
def test_a_bad_range_is_explained_over_the_usual_one(played, root, query, error):
    page = root.open("/admin/", query)
    assert error in page.text
    assert page.context["results"].played == 6


@pytest.mark.parametrize("day", [date.min, date.max])
def test_the_ends_of_the_calendar(root, day):
    assert root.open("/admin/", {"start": day, "end": day}).context["first"] == day


def test_sizes_keep_their_decimal_points_in_russian(played, root):
    assert (
        'y="50.00%" height="50.00%"' in root.open("/admin/", headers={"Accept-Language": "ru"}).text
    )


def test_by_world(played, root):
    ivan = external("Иван")
    win(ivan), give_up(ivan)

    def figures(world):
        shown = root.open("/admin/", {"world": world}).context
        leaders = [str(row.player) for row in shown["leaders"][0]["rows"]]
        return shown["players"]["total"], shown["results"].played, leaders

    assert figures("") == (4, 8, ["Маша"])
    assert figures("public") == (3, 6, ["Маша"])
    assert figures(ivan.application_id) == (1, 2, ["Иван"])
    assert "Select a valid choice" in root.open("/admin/", {"world": "\0"}).text


def test_each_worlds_days_are_its_own(root, clock):
    east = create_application("East", time_zone="Asia/Vladivostok")[0]
    clock.advance(hours=5)  # 15:00 in UTC, and 01:00 of the next day there
    win(external("Иван", application=east)), win(newcomer("masha"))
    for world, last, played in (("public", 24, 1), (east.id, 25, 1), ("", 25, 2)):
        page = root.open("/admin/", {"world": world}).context
        assert (page["last"].day, page["results"].played) == (last, played)
        assert len(page["leaders"][0]["rows"]) == 1
    that_day = {"world": east.id, "start": "2026-12-24", "end": "2026-12-24"}
    assert root.open("/admin/", that_day).context["results"].played == 0
    assert root.listed(APPLICATIONS)[0].recent_games == 1
