import pytest

from kosynka.players.models import Player
from stats.panel import spreadsheets
from stats.panel.spreadsheets import cell
from tests.stats.panel.operators import BOARDS, GAMES, sheet
from tests.stats.results import give_up, newcomer, win


def test_games_as_filtered(root, clock):
    game = win(newcomer("Маша"), ms=93_000, forfeit="solver", disqualified=True)
    give_up(game.player)
    response = root.open(f"{GAMES}export/", {"status__exact": "won", "q": "маш"})
    assert response["Content-Disposition"] == 'attachment; filename="games-2026-12-24.csv"'
    assert sheet(response) == [
        {"id": str(game.id), "player_id": str(game.player_id), "username": "Маша"}
        | {"status": "won", "draw": "1", "kind": "random", "moves": "100", "elapsed_ms": "93000"}
        | {"undos": "0", "hints": "0", "pauses": "0", "plausible": "1"}
        | {"unranked_reason": "disqualified"}
        | dict.fromkeys(("created_at", "started_at", "ended_at"), "2026-12-24 10:00:00")
    ]


def test_selected_games_in_chunks(root, monkeypatch):
    monkeypatch.setattr(spreadsheets, "_CHUNK", 1)
    player = newcomer("masha")
    games = [win(player, moves=moves) for moves in range(4)]
    rows = sheet(root.act(GAMES, "export_csv", *games[1:]))
    assert [row["moves"] for row in rows] == ["3", "2", "1"]


def test_standings_for_a_russian_excel(root, clock):
    win(newcomer("Маша"), ms=2), win(newcomer("petya"), ms=1)
    Player.objects.filter(username="petya").update(username='=A1;"x"')
    query = {"metric": "time", "period": "week", "clean_only": "on"}
    response = root.open(f"{BOARDS}export/", query, headers={"Accept-Language": "ru"})
    assert "time-draw1-week-2026-12-21-clean.csv" in response["Content-Disposition"]
    rows = [(row["rank"], row["username"], row["time_ms"]) for row in sheet(response, ";")]
    assert rows == [("1", '\'=A1;"x"', "1"), ("2", "Маша", "2")]


@pytest.mark.databaseless
def test_text_stays_text():
    formulas = ["=1", "+1", "-1", "@A1", " =1", "\t1", "\rx", "=1\n2", "＝1"]
    for text in [*formulas, "007", "1e5", "1-2", "1.5", "March1", "1-мая", "TRUE"]:
        assert cell(text) == f"'{text}"
    for text in ["", "won", "masha1", "Маша1", "may", "mark1", "1st", "a=1", "guest-2e3"]:
        assert cell(text) == text
