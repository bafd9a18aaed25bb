from uuid import uuid4

import pytest

from games.limits import GameLimit
from kosynka.http.limits.models import Counter
from kosynka.http.limits.rates import Rate
from tests.clients import RemoteApi, moves, race
from tests.data import rows

DRAW = {"from": "stock"}
ILLEGAL = {"from": "stock", "to": "t1"}
ROW = rows("solved")[0]


def keyed(**body):
    return body | {"request_id": str(uuid4())}


def charged():
    return dict(Counter.objects.values_list("key", "used"))


@pytest.fixture
def game(api, clock):
    game = api.reach(ROW | {"line": "draw draw"})
    return api.act(game, "undo").ok()


@pytest.mark.parametrize(
    ("action", "body"),
    [
        ("move", DRAW),
        ("move", {"text": "draw"}),
        ("moves", {"moves": [DRAW] * 60}),
        ("undo", {}),
        ("redo", {}),
        ("auto-collect", {"mode": "safe"}),
        ("abandon", {}),
    ],
)
def test_a_repeat_changes_and_counts_nothing(api, game, clock, action, body):
    body = keyed(**body, version=game["version"])
    assert api.act(game, action, body).ok()["repeated"] is False
    paused, before = api.act(game, "pause").ok(), charged()
    clock.advance(seconds=5)
    assert api.act(game, action, body).ok() == paused | {"repeated": True}
    assert (api.read(game), charged()) == (paused, before)


def test_a_winning_move_can_be_repeated(api):
    line, last = ROW["solution"].rsplit(maxsplit=1)
    game, body = api.reach(ROW | {"line": line}), keyed(**moves(last)[0])
    won = api.act(game, "move", body).ok()
    assert api.act(game, "move", body).ok() == won | {"repeated": True, "steps": []}
    assert api.get("me/stats/").ok()["draw1" if ROW["draw"] == 1 else "draw3"]["won"] == 1


def test_the_last_sixteen_are_remembered(api, game):
    bodies = [keyed(**DRAW) for _ in range(17)]
    for body in bodies:
        api.act(game, "move", body).ok()
    repeated = [api.act(game, "move", body).ok()["repeated"] for body in reversed(bodies)]
    assert repeated == [True] * 16 + [False]


def test_a_refused_request_leaves_its_id_free(api, game):
    key = keyed()
    api.act(game, "move", key | ILLEGAL).problem(422, "illegal_move")
    api.act(game, "moves", key | {"moves": [ILLEGAL]}).problem(422, "illegal_move")
    api.act(game, "move", key | DRAW | {"version": 0}).problem(409, "stale_version")
    assert api.act(game, "move", key | DRAW).ok()["moves"] == game["moves"] + 1


@pytest.mark.parametrize("other", ["undo", "hint", "abandon"])
def test_an_id_belongs_to_its_route(api, game, other):
    key = keyed()
    moved = api.act(game, "move", key | DRAW).ok()
    assert list(api.act(game, other, key).problem(400, "invalid")["errors"]) == ["request_id"]
    assert api.read(game) == moved | {"steps": []}


def test_a_repeated_hint_is_answered_until_the_game_moves_on(api, game):
    body = keyed()
    hint, before = api.act(game, "hint", body).ok(), charged()
    assert (hint["hints"], hint["repeated"]) == (1, False)
    assert api.act(game, "hint", body).ok() == hint | {"repeated": True}
    assert charged() == before
    api.act(game, "move", hint["move"]).ok()
    assert api.act(game, "hint", body).problem(409, "stale_version")["game"]["hints"] == 1


def test_a_partly_refused_batch_repeats_its_refusal(api, game):
    body = keyed(moves=[DRAW, DRAW, ILLEGAL, DRAW])
    first = api.act(game, "moves", body).problem(422, "illegal_move")
    assert (first["index"], len(first["game"]["steps"]), first["game"]["repeated"]) == (2, 2, False)
    again = api.act(game, "moves", body).problem(422, "illegal_move")
    assert again == first | {"game": first["game"] | {"steps": [], "repeated": True}}


def test_a_batch_that_went_past_the_win_repeats_its_refusal(api):
    game, body = api.reach(ROW | {"line": ""}), keyed(moves=moves(ROW["solution"] + " draw"))
    indexes = [api.act(game, "moves", body).problem(409, "game_over")["index"] for _ in range(2)]
    assert indexes == [len(body["moves"]) - 1] * 2


def test_a_batch_uses_up_the_days_allowance_only_for_what_it_played(api, settings):
    settings.KOSYNKA_RATES = {GameLimit.DAILY_STEPS: Rate(1100, 86_400)}
    game = api.deal()
    for _ in range(3):
        api.act(game, "moves", {"moves": [DRAW, ILLEGAL, *[DRAW] * 998]}).problem(
            422, "illegal_move"
        )
    assert list(charged().values()) == [50]


@pytest.mark.parametrize(("action", "body"), [("move", DRAW), ("hint", {})])
def test_of_the_same_request_sent_at_once_one_takes_effect(server, action, body):
    api, body = RemoteApi(server.url).sign_in(), keyed(**body)
    game = api.reach(ROW | {"line": ""})
    replies = race(*[lambda: api.act(game, action, body)] * 6)
    assert sorted(reply.ok()["repeated"] for reply in replies) == [False] + [True] * 5
    game = api.read(game)
    assert game["moves"] + game["hints"] == 1
