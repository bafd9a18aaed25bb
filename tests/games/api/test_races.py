"""Real races against several workers, on whichever database the suite runs."""

from collections import Counter
from uuid import uuid4

import pytest

from tests.clients import PASSWORD, RemoteApi, moves, race
from tests.data import rows

ROW = rows("solved")[0]
ROUNDS = range(5)


@pytest.fixture
def api(server):
    return RemoteApi(server.url).sign_in()


def statuses(replies):
    return Counter(reply.status for reply in replies)


def about_to_win(api):
    line, last = ROW["solution"].rsplit(maxsplit=1)
    return api.reach(ROW | {"line": line}), moves(last)[0]


def test_one_version_is_used_once(api):
    game = api.deal()
    for version in ROUNDS:
        body = {"from": "stock", "version": version}
        assert statuses(race(*[lambda body=body: api.act(game, "move", body)] * 8)) == {
            200: 1,
            409: 7,
        }
    assert api.read(game)["moves"] == len(ROUNDS)


def test_calls_without_a_version_take_turns(api):
    game = api.deal()
    replies = race(
        *[lambda: api.act(game, "move", {"from": "stock"})] * 8,
        *[lambda: api.act(game, "hint")] * 4,
    )
    assert sorted(reply.ok()["version"] for reply in replies[:8]) == list(range(1, 9))
    assert api.read(game)["hints"] == sum(reply.ok()["move"] is not None for reply in replies[8:])


def test_eight_deals_leave_one_active_game(api):
    for _ in ROUNDS:
        assert statuses(race(*[lambda: api.post("games/")] * 8)) == {201: 8}
        assert len(api.get("games/?status=active").ok()["results"]) == 1


def test_eight_deals_with_one_id_deal_once(api):
    body = {"id": str(uuid4())}
    assert statuses(race(*[lambda: api.post("games/", body)] * 8)) == {201: 1, 200: 7}


def test_a_winning_move_sent_twice_counts_once(api):
    for _ in ROUNDS:
        game, last = about_to_win(api)
        assert statuses(race(*[lambda game=game, last=last: api.act(game, "move", last)] * 2)) == {
            200: 1,
            409: 1,
        }
    total = api.get("me/stats/").ok()["total"]
    assert total["played"] == total["won"] == len(ROUNDS)


def test_a_win_against_a_new_deal_counts_once(api):
    won = 0
    for _ in ROUNDS:
        game, last = about_to_win(api)
        win, deal = race(
            lambda game=game, last=last: api.act(game, "move", last), lambda: api.post("games/")
        )
        assert (win.status, deal.status, api.read(game)["status"]) in [
            (200, 201, "won"),
            (409, 201, "abandoned"),
        ]
        won += win.status == 200
    total = api.get("me/stats/").ok()["total"]
    assert (total["played"], total["won"]) == (len(ROUNDS), won)


def test_one_name_goes_to_one_player(server):
    guests, name = [RemoteApi(server.url).sign_in() for _ in range(6)], uuid4().hex[:20]
    calls = [
        lambda api=api: api.call("PATCH", "me/", {"username": f"Я{name}"}) for api in guests[1:]
    ]
    calls.append(
        lambda: guests[0].post("auth/register/", {"username": f"я{name}", "password": PASSWORD})
    )
    assert statuses(race(*calls)) in ({200: 1, 409: 5}, {201: 1, 409: 5})


def test_deleting_a_player_in_mid_play_breaks_nothing(server):
    for _ in ROUNDS:
        api = RemoteApi(server.url).sign_in()
        game = api.deal()
        calls = [
            ("me/delete/", {}),
            ("games/", {}),
            (f"games/{game['id']}/move/", {"from": "stock"}),
        ] * 2
        replies = race(*[lambda api=api, call=call: api.post(*call) for call in calls])
        assert statuses(replies)[204] == 1
        assert set(statuses(replies)) <= {200, 201, 204, 401, 409}
