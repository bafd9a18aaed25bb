"""nginx, two copies of the service and PostgreSQL, arranged as docker-compose.yml says."""

import json

import pytest

from tests.clients import RemoteApi, moves
from tests.data import rows
from tests.deployment.programs import output_of, wait_until
from tests.deployment.stack import running_stack
from tests.deployment.visitors import Visitor
from tests.servers import KOSYNKA

pytestmark = pytest.mark.databaseless

METRICS_TOKEN = "only-for-the-collector"
SIGNUPS = 12


@pytest.fixture(scope="module")
def stack():
    with running_stack(
        KOSYNKA_ALLOWED_HOSTS="127.0.0.1",
        KOSYNKA_LIMIT_SIGNUPS=f"{SIGNUPS}/hour",
        KOSYNKA_METRICS_TOKEN=METRICS_TOKEN,
        KOSYNKA_RATE_LIMITS="on",
    ) as running:
        yield running


def logged_requests(copy):
    lines = [json.loads(line) for line in copy.output.split("\n")[:-1] if line.startswith("{")]
    return {line.get("request_id") for line in lines}


def test_one_game_is_played_through_both_copies(stack):
    row, api = rows("solved")[0], RemoteApi(stack.nginx.url).sign_in()
    game, sent = api.deal(deck=row["deck"], draw=row["draw"]), set()
    for move in moves(row["solution"]):
        reply = api.act(game, "move", move | {"version": game["version"]})
        game = reply.ok()
        sent.add(reply.headers["X-Request-ID"])
    assert game["status"] == "won"
    assert api.get("me/stats/").ok()["total"]["won"] == 1

    wait_until(lambda: sent <= set.union(*map(logged_requests, stack.copies)))
    first, second = (sent & logged_requests(copy) for copy in stack.copies)
    assert first
    assert second
    assert len(first) + len(second) == game["moves"]


def test_a_limit_counts_the_true_address_across_copies(stack):
    eager, other = Visitor(stack.nginx.url, "127.0.0.8"), Visitor(stack.nginx.url, "127.0.0.9")
    statuses = [
        eager.post("auth/guest/", {}, {"X-Forwarded-For": f"203.0.113.{number}"}).status
        for number in range(SIGNUPS + 2)
    ]
    assert statuses == [201] * SIGNUPS + [429] * 2
    other.sign_in()


def test_metrics_are_read_from_a_copy_and_never_through_nginx(stack):
    token = {"Authorization": f"Bearer {METRICS_TOKEN}"}
    assert RemoteApi(stack.copies[0].url).get("/metrics", token).status == 200
    assert RemoteApi(stack.nginx.url).get("/metrics", token).status == 404


def test_links_keep_the_public_port(stack):
    index = RemoteApi(stack.nginx.url).get("/api/v1").ok()
    assert index["docs"] == f"{stack.nginx.url}/api/v1/docs/"


def test_the_health_check_of_a_container_passes(stack):
    _, _, *arguments = stack.services["service"]["healthcheck"]["test"]
    url = stack.copies[0].url
    output_of(KOSYNKA[0], *(part.replace("http://127.0.0.1:8000", url) for part in arguments))
