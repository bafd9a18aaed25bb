from kosynka.panel import spreadsheets
from tests.operators import GAMES, sheet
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
