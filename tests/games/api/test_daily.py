import pytest

from games.models import Deal
from games.rules import format_deck
from games.solver.solving import solve
from tests.applications import LocalApplication
from tests.clients import LocalApi, RemoteApi, race


def win(api, game):
    deal = Deal.objects.get(games=game["id"])
    solution = solve(deal.opening, deal.games.first().rules).solution
    return api.play(game, " ".join(map(str, solution)))


@pytest.fixture
def daily(clock, api):
    return api.deal(kind="daily")


def test_looking_starts_nothing(clock, api):
    assert api.get("daily/").ok() == {
        "date": "2026-12-24",
        "ends_at": "2026-12-25T00:00:00.000Z",
        "game": None,
    }
    assert not Deal.objects.exists()


def test_everyone_gets_the_same_deal_beside_their_other_games(api, daily):
    assert LocalApi().sign_in().deal(kind="daily")["board"] == daily["board"]
    assert daily["deal"] == {
        "kind": "daily",
        "date": "2026-12-24",
        "ends_at": "2026-12-25T00:00:00.000Z",
        "difficulty": None,
        "deck": None,
        "number": None,
    }
    api.get("games/current/").problem(404, "not_found")
    three, ordinary = api.deal(kind="daily", draw=3), api.deal()
    assert api.post("games/", {"kind": "daily"}).ok(200) == api.get("daily/").ok()["game"] == daily
    assert api.get("daily/?draw=3").ok()["game"] == three
    assert api.get("games/current/").ok() == ordinary


def test_only_the_first_try_is_ranked(api, daily, clock):
    assert win(api, daily)["ranked"]
    clock.advance(seconds=1)
    again = api.deal(kind="daily")
    assert again["unranked_reason"] == "known_deal"
    assert api.get("daily/").ok()["game"] == again


def test_the_deck_and_the_solver_wait_for_the_end_of_the_day(api, daily, clock):
    deck = format_deck(Deal.objects.get().cards)
    api.act(daily, "analysis").problem(409, "daily_in_progress")
    assert api.play(daily, "draw")["ranked"]
    api.act(daily, "abandon").ok()
    clock.advance(hours=13, minutes=59, seconds=59)
    api.act(daily, "analysis").problem(409, "daily_in_progress")
    for route in (f"games/{daily['id']}/", "games/", "daily/", "me/export/"):
        assert deck not in api.get(route).text
    clock.advance(seconds=1)
    assert api.read(daily)["deal"]["deck"] == deck
    assert api.act(daily, "analysis").ok()["verdict"] == "winnable"


def test_a_daily_won_after_its_day_is_not_ranked(api, daily, clock):
    clock.advance(days=1)
    assert win(api, daily)["unranked_reason"] == "known_deal"


def test_a_new_day_replaces_yesterdays_game(api, daily, clock):
    api.play(daily, "draw")
    clock.advance(days=1)
    assert api.get("daily/").ok()["game"] is None
    today = api.deal(kind="daily")
    assert (today["ranked"], today["deal"]["date"]) == (True, "2026-12-25")
    assert api.read(daily)["status"] == "abandoned"


def test_the_deal_outlives_the_player_who_opened_it(api, daily):
    api.post("me/delete/").ok(204)
    assert LocalApi().sign_in().deal(kind="daily")["board"] == daily["board"]


def test_the_first_requests_of_a_day_agree(server):
    players = [RemoteApi(server.url).sign_in() for _ in range(4)]
    replies = race(
        *[lambda api=api: api.post("games/", {"kind": "daily", "draw": 3}) for api in players * 2]
    )
    assert sorted(reply.status for reply in replies) == [200] * 4 + [201] * 4
    assert len({str(reply.json["board"]) for reply in replies}) == 1


def test_each_world_has_its_own_deal_and_an_id_crosses_none(api):
    one, other = (LocalApplication() for _ in range(2))
    players = [api, one.acting_as("1"), one.acting_as("2"), other.acting_as("1")]
    games = [player.deal(kind="daily") for player in players]
    assert games[1]["board"] == games[2]["board"]
    assert len({deal.deck for deal in Deal.objects.all()}) == Deal.objects.count() == 3
    refused = players[3].post("games/", {"id": games[1]["id"]}).problem(400, "invalid")
    assert "game" not in refused
    assert players[3].get("daily/").ok()["game"] == games[3]
