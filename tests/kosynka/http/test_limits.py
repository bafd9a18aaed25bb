"""The rate limits: whom each counts against, and that they are exact across workers."""

from collections import Counter
from ipaddress import ip_network

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from config.settings.access import DEFAULT_RATES
from games.limits import GameLimit
from kosynka.http.limits import requests
from kosynka.http.limits.rates import Limit, Rate
from kosynka.players.models import Player
from tests.clients import PASSWORD, LocalApi, RemoteApi, moves, race
from tests.data import rows
from tests.servers import running_server


@pytest.fixture
def limit(db, settings, clock, monkeypatch):
    """Switches the limits on. Calling it lowers one."""
    settings.KOSYNKA_RATES = dict(DEFAULT_RATES)
    monkeypatch.setattr(requests, "_windows", requests.Windows())

    def lower(which, most):
        settings.KOSYNKA_RATES[which] = DEFAULT_RATES[which]._replace(most=most)

    return lower


def at(address):
    return LocalApi(REMOTE_ADDR=address)


def wait_of(reply):
    reply.problem(429, "throttled")
    return int(reply.headers["Retry-After"])


def log_in(api, username, password):
    return api.post("auth/login/", {"username": username, "password": password})


def test_sign_ups_wait_for_exactly_retry_after(limit, clock):
    limit(Limit.SIGNUPS, 2)
    at("192.0.2.1").sign_in()
    clock.advance(minutes=10)
    at("192.0.2.1").register("masha")
    assert wait_of(at("192.0.2.1").post("auth/guest/")) == 50 * 60
    assert Player.objects.count() == 2
    at("192.0.2.2").sign_in()
    clock.advance(minutes=50, seconds=-1)
    assert wait_of(at("192.0.2.1").post("auth/guest/")) == 1
    clock.advance(seconds=1)
    at("192.0.2.1").sign_in()


def test_a_clock_that_steps_back_lengthens_no_wait(limit, clock, api):
    limit(GameLimit.DEALS, 1)
    api.deal()
    clock.advance(minutes=-20)
    assert wait_of(api.post("games/")) == 60
    clock.advance(seconds=60)
    api.deal()


def test_right_passwords_are_charged_for_too(limit, monkeypatch):
    limit(Limit.LOGINS, 2), limit(Limit.ADDRESS_LOGINS, 3)
    for name in ("masha", "petya"):
        at("192.0.2.9").register(name)
    statuses = [
        log_in(at("192.0.2.1"), name, PASSWORD).status for name in ["masha"] * 3 + ["petya"] * 2
    ]
    assert statuses == [200, 200, 429, 200, 429]
    log_in(at("192.0.2.2"), "masha", PASSWORD).ok()
    monkeypatch.delattr("django.contrib.auth.hashers.verify_password")  # a refusal costs no hash
    assert wait_of(log_in(at("192.0.2.1"), "masha", PASSWORD)) == 600


def test_a_refused_sign_up_costs_nothing(limit):
    limit(Limit.SIGNUPS, 2)
    visitor = at("192.0.2.1").register("masha")
    for name, password, status in [("MASHA", PASSWORD, 409), ("petya", "123", 400)]:
        visitor.post("auth/register/", {"username": name, "password": password}).ok(status)
    visitor.sign_in()


def test_ipv6_counts_by_its_64(limit):
    limit(Limit.SIGNUPS, 1)
    at("2001:db8:0:1::1").sign_in()
    assert wait_of(at("2001:db8:0:1:ffff::2").post("auth/guest/"))
    at("2001:db8:0:2::1").sign_in()


def test_a_forwarding_header_is_no_way_round(limit):
    limit(Limit.SIGNUPS, 1)
    visitor = at("192.0.2.1").sign_in()
    assert wait_of(visitor.post("auth/guest/", {}, {"X-Forwarded-For": "198.51.100.7"}))


def test_a_trusted_network_has_no_limits_for_each_address(limit, settings):
    settings.KOSYNKA_TRUSTED_NETWORKS = [ip_network("192.0.2.0/24")]
    for which in (Limit.SIGNUPS, Limit.ADDRESS_WRONG_PASSWORDS, Limit.REQUESTS, GameLimit.DEALS):
        limit(which, 1)
    for number in range(3):
        player = at("192.0.2.1").sign_in()
        log_in(at("192.0.2.1"), f"nobody{number}", "wrong").problem(401, "bad_credentials")
    player.deal()
    assert wait_of(player.post("games/"))


def test_wrong_passwords_lock_out_only_that_address_and_name(limit, clock):
    masha = at("192.0.2.9").register("Маша")
    at("192.0.2.9").register("petya")
    guesser = at("192.0.2.1")
    for _ in range(12):
        log_in(guesser, "Маша", PASSWORD).ok()
    for spelling in ["Маша", "МАША"] * 5:
        log_in(guesser, spelling, "wrong").problem(401, "bad_credentials")
    assert wait_of(log_in(guesser, "маша", PASSWORD)) == 300
    log_in(guesser, "petya", PASSWORD).ok()
    log_in(masha, "Маша", PASSWORD).ok()
    clock.advance(minutes=5)
    log_in(guesser, "Маша", PASSWORD).ok()


def test_one_address_cannot_try_name_after_name(limit):
    limit(Limit.ADDRESS_WRONG_PASSWORDS, 3)
    replies = [log_in(at("192.0.2.1"), f"name{number}", "wrong") for number in range(4)]
    assert [reply.status for reply in replies] == [401, 401, 401, 429]
    assert wait_of(replies[-1]) == 3600


def test_every_place_that_checks_a_password_counts_together(limit, client):
    limit(Limit.WRONG_PASSWORDS, 4)
    api = LocalApi().register("masha")

    def try_everywhere(password):
        change = {"old_password": password, "new_password": "a black jack below"}
        form = {"username": "Masha", "password": password}
        return [
            client.post("/admin/login/", form).status_code,
            log_in(api, "masha", password).status,
            api.post("me/password/", change).status,
            api.post("me/delete/", {"password": password}).status,
        ]

    assert try_everywhere("wrong") == [200, 401, 401, 401]
    assert try_everywhere(PASSWORD) == [429] * 4


@pytest.mark.parametrize(
    ("which", "method", "path", "seconds"),
    [
        (GameLimit.DEALS, "POST", "games/", 60),
        (GameLimit.HINTS, "POST", "games/{id}/hint/", 60),
        (GameLimit.ANALYSES, "POST", "games/{id}/analysis/", 60),
        (Limit.EXPORTS, "GET", "me/export/", 3600),
    ],
)
def test_each_player_has_their_own(limit, which, method, path, seconds):
    players = [LocalApi().sign_in() for _ in range(2)]
    paths = [path.format(id=api.reach(rows("solved")[0])["id"]) for api in players]
    limit(which, 3 if which is GameLimit.DEALS else 2)
    for api, own_path in zip(players, paths, strict=True):
        assert all(api.call(method, own_path).status in (200, 201) for _ in range(2))
        before = api.get("games/current/").ok()
        assert wait_of(api.call(method, own_path)) == seconds
        assert api.get("games/current/").ok() == before


def test_a_batch_counts_its_moves_and_is_refused_whole(limit, api):
    limit(GameLimit.MOVES, 10)
    game = api.play(api.deal(), "draw " * 7)
    assert wait_of(api.act(game, "moves", {"moves": moves("draw " * 4)})) == 60
    assert api.play(game, "draw " * 3)["moves"] == 10
    assert api.act(game, "move", {"from": "stock"}).ok()["moves"] == 11


def test_a_move_writes_nothing_for_its_limit(limit, api):
    game = api.deal()
    limit(Limit.REQUESTS, 4)
    api.play(game, "draw")  # pays for the first fifty steps of the day's allowance
    with CaptureQueriesContext(connection) as queries:
        statuses = [api.act(game, "move", {"from": "stock"}).status for _ in range(3)]
    assert statuses == [200, 200, 429]
    assert not [query for query in queries if "limits_counter" in query["sql"]]


def test_without_a_valid_token_all_requests_count_against_the_address(limit):
    player = at("192.0.2.1").sign_in()
    limit(Limit.REQUESTS, 4)
    visitor = at("192.0.2.1")
    visitor.get("leaderboards/wins/").ok()
    visitor.get("nowhere/").ok(404)
    visitor.get("me/", {"Authorization": "Bearer guess"}).ok(401)
    reply = visitor.get("", {"Accept-Language": "ru", "Origin": "https://cards.example"})
    assert 0 < wait_of(reply) <= 60
    assert "Слишком" in reply.json["detail"]
    assert "retry-after" in reply.headers["Access-Control-Expose-Headers"]
    player.get("me/").ok()
    visitor.get("/healthz").ok()


def test_windows_end_and_their_number_is_bounded(monkeypatch):
    monkeypatch.setattr(requests, "MAX_WINDOWS", 10)
    windows, rate = requests.Windows(), Rate(1, 60)
    assert [windows.count("a", rate, now) for now in (0, 15, 60, 61)] == [0, 45, 0, 59]
    for who in range(100):
        windows.count(who, rate, 62)
    assert len(windows.open) == 10


def test_limits_are_exact_across_workers():
    with running_server(
        "--workers=3",
        DJANGO_SETTINGS_MODULE="tests.faults.quick_passwords",
        KOSYNKA_RATE_LIMITS="on",
        KOSYNKA_LIMIT_SIGNUPS="6/hour",
        KOSYNKA_LIMIT_DEALS="5/hour",
    ) as server:
        api, visitor = RemoteApi(server.url).register("masha"), RemoteApi(server.url)

        def burst(call):
            def until_admitted():
                while (reply := call()).status == 503:  # the server is busy, and counts nothing
                    pass
                return reply

            return Counter(reply.status for reply in race(*[until_admitted] * 24))

        assert burst(lambda: visitor.post("auth/guest/")) == {201: 5, 429: 19}
        assert burst(lambda: api.post("games/")) == {201: 5, 429: 19}
        assert burst(lambda: log_in(visitor, "masha", PASSWORD)) == {200: 24}
        assert burst(lambda: log_in(visitor, "masha", "wrong")) == {401: 10, 429: 14}
