import html
import re
from itertools import product

import pytest

from kosynka.players.models import Player
from stats.admin import leaderboards
from stats.leaderboards import Period
from stats.metrics import Metric
from tests.operators import BOARDS, external, page_of, sheet
from tests.stats.results import give_up, newcomer, rate, win


def shown(page):
    return [(row.rank, row.player.username) for row, _ in page.context["rows"]]


@pytest.fixture
def field(db, clock, monkeypatch):
    monkeypatch.setattr(leaderboards, "PAGE", 3)
    for number, moves in enumerate([90, 100, 100, 100, 120]):
        clock.advance(seconds=1)
        win(newcomer(f"Игрок{number}"), moves=moves)


def test_paging_through_a_past_board(field, root, clock):
    clock.advance(days=1)
    assert "No ranked wins yet." in root.open(BOARDS, {"period": "day"}).text
    first = root.open(BOARDS, {"metric": "moves", "period": "day", "date": "2026-12-24"})
    second = root.open(BOARDS + html.unescape(re.search(r'"next" href="(.*?)"', first.text)[1]))
    ranks = [1, 2, 2, 2, 5]
    assert shown(first) + shown(second) == [(rank, f"Игрок{at}") for at, rank in enumerate(ranks)]
    assert 'rel="next"' not in second.text


def test_the_page_around_a_player(field, root):
    page = root.open(BOARDS, {"metric": "moves", "player": "ИГРОК3"})
    assert [name for _, name in shown(page)] == ["Игрок2", "Игрок3", "Игрок4"]
    assert "root is not on this leaderboard." in root.open(BOARDS, {"player": "root"}).text


def test_a_result_leads_to_the_games_behind_it(root, clock):
    player = newcomer("masha")
    for figures in ({}, {"hints": 1, "ms": 5}, {"daily": clock.now.date().replace(day=26)}, {}):
        win(player, **figures), win(player, draw=3), win(player, forfeit="solver")
        clock.advance(days=1)
    for metric, period, clean in product([Metric.WINS, Metric.TIME], Period, ("", "on")):
        query = {"metric": metric, "period": period, "clean_only": clean, "date": "2026-12-26"}
        ((row, games),) = root.open(BOARDS, query).context["rows"]
        found = [game.elapsed_ms for game in root.listed(games)]
        assert len(found) == row.value if metric == Metric.WINS else found == [row.value]


def test_standings_for_a_russian_excel(root, clock):
    win(newcomer("Маша"), ms=2), win(newcomer("petya"), ms=1)
    Player.objects.filter(username="petya").update(username='=A1;"x"')
    query = {"metric": "time", "period": "week", "clean_only": "on"}
    response = root.open(f"{BOARDS}export/", query, headers={"Accept-Language": "ru"})
    assert "time-draw1-week-2026-12-21-clean.csv" in response["Content-Disposition"]
    rows = [(row["rank"], row["username"], row["time_ms"]) for row in sheet(response, ";")]
    assert rows == [("1", '\'=A1;"x"', "1"), ("2", "Маша", "2")]


def test_the_export_takes_the_selectors_as_they_stand(root):
    (form,) = re.findall(r'<form class="choices".*?</form>', root.open(BOARDS).text, re.DOTALL)
    assert f'formaction="{BOARDS}export/"' in form


def test_each_world_has_its_own(root):
    ivan = external("Иван Петров", "id-1")
    win(ivan), win(external("Чужой")), win(newcomer("masha"))
    world = {"world": ivan.application_id}
    assert [row["display_name"] for row in sheet(root.open(f"{BOARDS}export/"))] == ["masha"]
    assert [row["display_name"] for row in sheet(root.open(f"{BOARDS}export/", world))] == [
        str(ivan)
    ]
    assert [row["external_id"] for row in sheet(root.open(f"{BOARDS}export/", world))] == ["id-1"]
    assert "<bdi>id-1</bdi>" in root.open(BOARDS, world).text
    for name in ("id-1", "иван петров"):
        assert root.open(BOARDS, world | {"player": name}).context["sought"] == ivan
    assert "No player has that name." in root.open(BOARDS, world | {"player": "masha"}).text
    external("Иван Петров", "id-2", ivan.application)
    assert "Several players" in root.open(BOARDS, world | {"player": "Иван Петров"}).text


def test_scores_banks_and_pass_limits_lead_to_their_games(root, clock):
    player, vegas = newcomer("masha"), {"scoring": "vegas", "passes": 1}
    best = win(player, scoring="standard", score=900, passes=2)
    win(player, scoring="standard", score=800, passes=2)
    top = win(player, scoring="standard", score=999).score  # with the bonus for its time
    give_up(player, **vegas, score=0, is_practice=True, forfeit="known_deal")
    bank = [
        give_up(player, **vegas, score=-12),
        give_up(player, **vegas, score=3, forfeit="solver"),
    ]
    for query, value, behind in (
        ({"metric": "score", "passes": 2}, best.score, [best]),
        ({"metric": "bank"}, -64, bank),
    ):
        ((row, games),) = root.open(BOARDS, query).context["rows"]
        assert (row.value, set(root.listed(games))) == (value, set(behind))
        (line,) = sheet(root.open(f"{BOARDS}export/", query))
        assert line[query["metric"]] == str(value)
    page = root.open(page_of(player)).text
    assert "draw one<br>two passes" in page
    cells = "".join(f"<td>{value}</td>" for value in (top, top, "-", "-", best.score))
    assert f"<th>Best score</th>{cells}" in page
    assert "<th>Vegas bank</th><td>-64</td>" in page
    leaders = root.open("/admin/").context["leaders"]
    assert [each["rows"][0].value for each in leaders[8:]] == [top, -64]


def test_skill_on_its_leaderboard_the_players_page_and_the_dashboard(root):
    player = newcomer("masha")
    rated = [rate(player, True, 0.25) for _ in range(10)]
    win(player), rate(newcomer("petya"), True, 0)
    page = root.open(BOARDS, {"metric": "skill"})
    ((row, games),) = page.context["rows"]
    assert (row.value, set(root.listed(games))) == (560, set(rated))
    assert "<td>10</td><td>75.0%</td>" in page.text
    (line,) = sheet(root.open(f"{BOARDS}export/", {"metric": "skill"}))
    assert (line["skill"], line["games"], line["win_rate"]) == ("560", "10", "0.7500")
    assert "periods are" in root.open(BOARDS, {"metric": "skill", "period": "day"}).text
    assert "75.0% ±&nbsp;19.0%" in root.open(page_of(player)).text
    bars = root.open("/admin/").context["skill"]["bars"]
    assert [(bar["column"].name, bar["total"]) for bar in bars if bar["total"]] == [("75–80%", 1)]
