import time
from collections import Counter

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from kosynka import __version__
from tests.clients import RemoteApi, race
from tests.deployment.programs import wait_until
from tests.servers import running_server

pytestmark = pytest.mark.databaseless

TOKEN = "only-for-the-collector"
MOVE = "/api/v1/games/{id}/move/"


@pytest.fixture(scope="module")
def server():
    with running_server(
        KOSYNKA_METRICS_TOKEN=TOKEN, KOSYNKA_RATE_LIMITS="on", KOSYNKA_LIMIT_EXPORTS="1/hour"
    ) as running:
        yield running


def scrape(server):
    """Each sample's value, by its name and the values of its labels."""
    reply = RemoteApi(server.url).get("/metrics", {"Authorization": f"Bearer {TOKEN}"})
    assert reply.status == 200
    return Counter(
        {
            (sample.name, *sorted(sample.labels.values())): sample.value
            for family in text_string_to_metric_families(reply.text)
            for sample in family.samples
        }
    )


def test_without_a_token_set_there_are_no_metrics(visitor):
    assert visitor.get("/metrics", {"Authorization": "Bearer "}).status == 404


def test_only_the_collectors_token_opens_them(server):
    RemoteApi(server.url).get("/metrics").problem(401, "unauthenticated")
    RemoteApi(server.url).sign_in().get("/metrics").problem(401, "unauthenticated")


def test_counts_add_up_across_workers_and_outlive_them(server):
    api = RemoteApi(server.url).sign_in()
    game, master = api.deal(), psutil.Process(server.process.pid)
    for _ in range(2):
        race(*[lambda: api.act(game, "move", {"from": "stock"}).ok()] * 8)
        workers = set(master.children())
        for worker in workers:
            worker.kill()
        wait_until(lambda workers=workers: len(set(master.children()) - workers) == 2)
    api.act(game, "abandon").ok()
    assert [api.get("me/export/").status for _ in range(2)] == [200, 429]

    samples = scrape(server)
    assert samples["kosynka_http_requests_total", MOVE, "200", "POST"] == 16
    assert samples["kosynka_http_request_duration_seconds_count", MOVE] == 16
    assert samples["kosynka_games_ended_total", "1", "abandoned"] == 1
    assert samples["kosynka_throttled_requests_total", "exports"] == 1


def test_the_version_readiness_and_the_last_cleanup_are_reported(server):
    last_cleanup, began = ("kosynka_last_cleanup_timestamp_seconds",), time.time()
    server.run("cleanup", "--dry-run", check=True)
    samples = scrape(server)
    assert samples["kosynka_build_info", __version__] == samples["kosynka_ready",] == 1
    assert dict(samples)[last_cleanup] == 0
    server.run("cleanup", check=True)
    assert began < scrape(server)[last_cleanup] < time.time()


def test_a_client_cannot_make_up_series(server):
    api = RemoteApi(server.url)
    for number in range(5):
        api.get(f"players/made-up-{number}/stats/").ok(404)
        api.call("BREW", f"made-up-{number}/").ok(404)
    samples = scrape(server)
    assert samples["kosynka_http_requests_total", "404", "OTHER", "other"] == 5
    assert "made-up" not in str(samples)
