"""Keys, the header that names a player, and tokens that expire."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from config.settings.access import DEFAULT_RATES
from kosynka.http.limits import requests
from kosynka.http.limits.rates import Limit, Rate
from kosynka.players.models import Player, Token
from tests.clients import PASSWORD

CREDENTIALS = {"username": "masha", "password": PASSWORD}


def test_a_key_plays_only_as_a_player_whom_it_has_made(portal):
    portal.post("games/").problem(403, "forbidden")
    portal.acting_as("anna")
    for unknown in ("Anna", "", "an na", "\xff", "a" * 500):
        for route in ("me/", "leaderboards/wins/"):
            portal.get(route, {"Kosynka-Player": unknown}).problem(404, "unknown_player")
    game = portal.acting_as("anna").deal()
    assert portal.browser_of("anna").get("games/current/").ok() == game


def test_only_a_key_may_name_a_player_or_manage_them(portal, api, visitor):
    browser = portal.browser_of("anna")
    for client in (browser, api):
        client.get("me/", {"Kosynka-Player": "anna"}).problem(403, "forbidden")
    for client in (browser, api, portal.acting_as("anna")):
        client.get("app/players/").problem(403, "forbidden")
    visitor.get("app/").problem(401, "unauthenticated")
    visitor.get("leaderboards/wins/", {"Kosynka-Player": "anna"}).problem(401, "unauthenticated")


def test_an_application_has_no_way_into_the_public_world(portal):
    acting, browser = portal.acting_as("anna"), portal.browser_of("anna")
    for route in ("auth/guest/", "auth/logout/", "app/players/anna/tokens/"):
        portal.post(route, {}, {"Kosynka-Player": "nobody"}).problem(403, "forbidden")
    for route, body in [("guest", {}), ("register", CREDENTIALS), ("login", CREDENTIALS)]:
        for client in (portal, acting, browser):
            client.post(f"auth/{route}/", body).problem(403, "forbidden")
    for client in (portal, acting):
        client.post("auth/logout/").problem(403, "forbidden")
    browser.post("auth/logout/").ok(204)
    browser.get("me/").problem(401, "unauthenticated")


def test_a_token_expires_and_is_cleaned_up_without_its_player(portal, api, clock):
    short, long = portal.browser_of("anna", expires_in=60), portal.browser_of("anna")
    assert (
        portal.post("app/players/anna/tokens/").ok(201)["expires_at"] == "2026-12-25T10:00:00.000Z"
    )
    clock.advance(seconds=59)
    short.get("me/").ok()
    clock.advance(seconds=1)
    short.get("me/").problem(401, "unauthenticated")
    call_command("cleanup", stdout=StringIO())
    assert Token.objects.count() == 3
    long.get("me/").ok()
    clock.advance(days=400)
    call_command("cleanup", stdout=StringIO())
    assert (Player.objects.get().external_id, Token.objects.count()) == ("anna", 0)


@pytest.mark.parametrize("seconds", [0, -1, 2_592_001, 1.5, True, "soon"])
def test_lifetimes_that_are_refused(portal, seconds):
    portal.browser_of("anna", expires_in=2_592_000)
    portal.post("app/players/anna/tokens/", {"expires_in": seconds}).problem(400, "invalid")


def test_revoking_takes_all_of_one_players_tokens(portal):
    *annas, boris = (portal.browser_of(name) for name in ("anna", "anna", "boris"))
    portal.delete("app/players/anna/tokens/").ok(204)
    assert [client.get("me/").status for client in (*annas, boris)] == [401, 401, 200]


def test_a_move_takes_as_many_statements_by_key_as_by_token(portal, api):
    counts = []
    for client in (api, portal.acting_as("anna"), portal.browser_of("boris")):
        game = client.deal()
        with CaptureQueriesContext(connection) as queries:
            client.act(game, "move", {"from": "stock"}).ok()
        counts.append(len(queries))
    assert len(set(counts)) == 1


def test_a_key_has_no_limits_for_its_address_but_its_players_have_theirs(
    portal, visitor, settings, monkeypatch
):
    monkeypatch.setattr(requests, "_windows", requests.Windows())
    settings.KOSYNKA_RATES = dict.fromkeys(DEFAULT_RATES, Rate(1, 60))
    settings.KOSYNKA_RATES[Limit.APPLICATION_PLAYERS] = Rate(3, 60)
    assert [visitor.get("").status for _ in range(2)] == [200, 429]
    for name in "abc":
        player = portal.acting_as(name)
        assert [player.get("me/").status for _ in range(2)] == [200, 429]
        portal.get("me/", {"Kosynka-Player": "nobody"}).problem(404, "unknown_player")
    portal.put("app/players/d/").problem(429, "throttled")
    portal.put("app/players/a/", {"display_name": "Анна"}).ok()


def test_a_browser_may_send_what_an_application_needs(visitor):
    asked = {"Origin": "https://portal.example", "Access-Control-Request-Method": "PUT"}
    headers = visitor.call("OPTIONS", "app/players/a/", None, asked).headers
    assert {"PUT", "DELETE"} <= set(headers["Access-Control-Allow-Methods"].split(", "))
    allowed = headers["Access-Control-Allow-Headers"].split(", ")
    assert {"kosynka-player", "if-none-match"} <= set(allowed)
    assert "etag" in headers["Access-Control-Expose-Headers"]
