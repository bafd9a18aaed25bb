import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import LOG_LIMIT, Game
from tests.clients import LocalApi, moves
from tests.data import cases, rows

ROW = rows("solved")[0]
DRAW = {"from": "stock"}


@pytest.fixture
def game(api):
    """Draw three. The columns show 5D QS KD 4D KH 7C 8C, and 8H lies under QS."""
    return api.deal(deck=ROW["deck"], draw=3)


def test_a_move_reports_its_step_and_the_undo_mirrors_it(api, game):
    moved = api.act(game, "move", {"card": "q♠"}).ok()
    step = {"from": "t2", "to": "t3", "cards": ["QS"], "turned_up": "8H", "turned_down": None}
    assert moved["steps"] == [step]
    assert (moved["version"], moved["moves"], moved["can"]["undo"]) == (1, 1, True)
    assert api.read(game)["steps"] == []

    undone = api.act(game, "undo").ok()
    assert undone["steps"] == [
        step | {"from": "t3", "to": "t2", "turned_up": None, "turned_down": "8H"}
    ]
    assert (undone["version"], undone["moves"], undone["undos"]) == (2, 0, 1)
    assert undone["board"] == game["board"]
    assert undone["can"] == {"undo": False, "redo": True, "collect": False, "hint": True}
    assert api.act(game, "redo").ok()["steps"] == [step]


def test_an_undone_draw_hides_its_cards_again(api, game):
    assert api.act(game, "move", DRAW).ok()["steps"][0]["cards"] == ["5H", "JD", "4S"]
    assert api.act(game, "undo").ok()["steps"][0]["cards"] == ["5H", "JD", "4S"]
    refusal = api.act(game, "move", {"card": "4S", "to": "t1"}).problem(422, "illegal_move")
    assert refusal["reason"] == "card_unavailable"


def test_a_new_move_clears_what_could_be_redone(api, game):
    api.play(game, "draw draw")
    api.act(game, "undo").ok()
    assert not api.play(game, "QS")["can"]["redo"]
    api.act(game, "redo").problem(409, "nothing_to_redo")


def test_undo_to_a_move_count(api, game):
    api.act(game, "undo").problem(409, "nothing_to_undo")
    first = api.play(game, "QS")
    api.play(game, "draw 4S draw")
    for ahead in (4, 5):
        api.act(game, "undo", {"to_move": ahead}).problem(409, "nothing_to_undo")
    back = api.act(game, "undo", {"to_move": 1}).ok()
    assert (back["board"], back["undos"], back["version"], len(back["steps"])) == (
        first["board"],
        3,
        3,
        3,
    )
    assert api.act(game, "undo", {"to_move": 0}).ok()["board"] == game["board"]


def test_moves_keeps_what_came_before_an_illegal_one(api, game):
    refusal = api.act(game, "moves", {"moves": moves("draw QS 8C>t1 draw")}).problem(
        422, "illegal_move"
    )
    assert (refusal["index"], refusal["reason"]) == (2, "wrong_rank")
    assert (refusal["game"]["version"], len(refusal["game"]["steps"])) == (1, 2)
    assert api.read(game)["moves"] == 2


def test_moves_that_cannot_all_be_read_plays_none(api, game):
    errors = api.act(game, "moves", {"moves": [DRAW, {"card": "1X"}]}).problem(400, "invalid")[
        "errors"
    ]
    assert errors["moves"][0].startswith("[1].card: Not a card")
    api.act(game, "moves", {"moves": [DRAW] * 1001}).problem(400, "invalid")
    assert api.act(game, "moves", {"moves": []}).ok()["version"] == 0


def test_a_move_after_the_winning_one_leaves_the_win(api):
    game = api.deal(deck=ROW["deck"], draw=ROW["draw"])
    line = moves(ROW["solution"] + " KS>t1")
    refusal = api.act(game, "moves", {"moves": line}).problem(409, "game_over")
    assert (refusal["index"], refusal["game"]["status"]) == (len(line) - 1, "won")
    assert api.get("me/stats/").ok()["total"]["won"] == 1


ACTIONS = {"move": DRAW, "moves": {"moves": [DRAW]}} | {
    action: {} for action in ("undo", "redo", "hint", "auto-collect", "abandon")
}


@pytest.mark.parametrize(("action", "body"), ACTIONS.items())
def test_the_version_is_checked_before_the_status(api, game, action, body):
    ended = api.act(game, "abandon").ok()
    assert (ended["version"], ended["legal_moves"], any(ended["can"].values())) == (1, [], False)
    assert (
        api.act(game, action, body | {"version": 0}).problem(409, "stale_version")["game"] == ended
    )
    assert api.act(game, action, body | {"version": 1}).problem(409, "game_over")["game"] == ended


@pytest.mark.parametrize(("action", "body"), [*ACTIONS.items(), ("pause", {}), ("resume", {})])
def test_another_players_game_is_not_found(game, action, body):
    LocalApi().sign_in().act(game, action, body).problem(404, "not_found")


def test_a_safe_collect_with_nothing_to_send_changes_nothing(api, game):
    assert api.act(game, "auto-collect", {"mode": "safe"}).ok() == game


def test_a_hint_counts_but_changes_neither_board_nor_version(api, game):
    english = api.act(game, "hint").ok()
    russian = api.post(f"games/{game['id']}/hint/", headers={"Accept-Language": "ru"}).ok()
    assert english["move"] in game["legal_moves"]
    assert russian == english | {"hints": 2, "message": russian["message"], "text": "колода"}
    assert russian["message"] != english["message"]
    assert api.read(game) == game | {"hints": 2}


def test_a_hinted_plan_is_dropped_when_the_player_goes_their_own_way(api):
    game = api.reach(cases("hint_card_back_down")[0])
    for change, body in [("move", DRAW), ("undo", {})]:
        api.act(game, "hint").ok()
        assert Game.objects.get().hint_plan
        if change == "move":
            hinted = api.act(game, "hint").ok()["move"]
            body = next(move for move in game["legal_moves"] if move != hinted)
        api.act(game, change, body).ok()
        assert not Game.objects.get().hint_plan


def test_a_full_log_still_allows_undo_and_finish(api):
    game = api.reach(cases("collect_with_draws")[0])
    Game.objects.update(log_length=LOG_LIMIT - 1)
    assert api.act(game, "moves", {"moves": [DRAW, DRAW]}).problem(409, "log_full")["index"] == 1
    assert not api.act(game, "undo").ok()["can"]["redo"]
    for action, body in [("move", DRAW), ("redo", {}), ("auto-collect", {"mode": "safe"})]:
        api.act(game, action, body).problem(409, "log_full")
    assert api.act(game, "auto-collect").ok()["status"] == "won"


@pytest.mark.parametrize("length", [5, 3000])
def test_a_move_takes_five_queries_however_long_the_game(api, game, length):
    for done in range(0, length, 1000):
        api.play(game, "draw " * min(1000, length - done))
    counts = {}
    for action, body in [("move", DRAW), ("undo", {}), ("redo", {})]:
        with CaptureQueriesContext(connection) as queries:
            api.act(game, action, body).ok()
        counts[action] = sum("SAVEPOINT" not in query["sql"] for query in queries)
    assert counts == {"move": 5, "undo": 6, "redo": 6}
