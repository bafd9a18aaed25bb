import re

from tests.clients import RemoteApi
from tests.deployment.programs import output_of, program
from tests.servers import ROOT, running_server

RULES = ROOT / "deploy/prometheus/alerts.yml"
TOKEN = "only-for-the-collector"


def test_each_alert_fires_on_its_fault_alone():
    output_of(program("promtool"), "check", "rules", RULES)
    output_of(program("promtool"), "test", "rules", ROOT / "tests/deployment/alerts.yml")


def test_the_service_has_the_metrics_and_the_route_that_the_alerts_name():
    with running_server(KOSYNKA_METRICS_TOKEN=TOKEN) as server:
        api = RemoteApi(server.url).sign_in()
        api.act(api.deal(), "move", {"from": "stock"}).ok()
        exposed = api.get("/metrics", {"Authorization": f"Bearer {TOKEN}"}).text
    named = set(re.findall(r'kosynka_\w+|route="[^"]+"', RULES.read_text()))
    assert len(named) == 5
    assert [name for name in named if name not in exposed] == []
