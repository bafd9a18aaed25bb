import pytest

from games.models import Game
from kosynka.panel import paging, spreadsheets
from tests.operators import GAMES, external, page_of, sheet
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
        | {"unranked_reason": "disqualified", "display_name": "Маша", "scoring": "none"}
        | dict.fromkeys(("application_id", "passes", "score", "unranked_detail"), "")
        | {"contest_id": "", "round": "", "external_id": "", "rated": "0", "luck": ""}
        | dict.fromkeys(("created_at", "started_at", "ended_at"), "2026-12-24 10:00:00")
    ]


def test_selected_games_in_chunks(root, monkeypatch):
    monkeypatch.setattr(spreadsheets, "_CHUNK", 1)
    player = newcomer("masha")
    games = [win(player, moves=moves) for moves in range(4)]
    rows = sheet(root.act(GAMES, "export_csv", *games[1:]))
    assert [row["moves"] for row in rows] == ["3", "2", "1"]


@pytest.mark.parametrize("order", ["", "1", "-6", "6.-7", "8", "-8.1"])
def test_batches_give_the_list_in_its_order(root, clock, monkeypatch, order):
    monkeypatch.setattr(paging, "BATCH", 2)
    player = newcomer("masha")
    for number in range(8):
        clock.advance(seconds=number % 2)
        win(player, moves=number % 3, ms=number % 2, score=[None, -52, 5][number % 3])
    rows = sheet(root.open(f"{GAMES}export/", {"o": order}))
    assert [row["id"] for row in rows] == [str(game.id) for game in root.listed(GAMES, o=order)]


def test_a_rated_games_luck_and_its_players_external_id(root):
    game = win(external("Иван", "auth0|7"), undos=3, hints=4, sent_moves=31)
    Game.objects.update(rated=True, luck=-0.25)
    (row,) = sheet(root.open(f"{GAMES}export/", headers={"Accept-Language": "ru"}), ";")
    assert (row["external_id"], row["rated"], row["luck"]) == ("auth0|7", "1", "-0,2500")
    page = root.open(GAMES, {"rated__exact": "1"}).text
    shown = {"undos": 3, "hints": 4, "pace": 2000, "card_luck": -0.25, "kind_or_rated": "rated"}
    assert all(f'field-{name}">{value}<' in page for name, value in shown.items())
    assert f"<bdi>Иван, {game.created_at:%Y-%m-%d %H:%M}</bdi>" in root.open(page_of(game)).text


def test_an_applications_games(root):
    player = external("=HYPERLINK(1)")
    win(player, passes=1, scoring="vegas", score=-12), win(newcomer("masha"))
    (row,) = sheet(root.open(f"{GAMES}export/", {"world": player.application_id}))
    assert row["display_name"] == "'=HYPERLINK(1)"
    assert row["application_id"] == str(player.application_id)
    assert (row["passes"], row["scoring"], row["score"]) == ("1", "vegas", "-12")
