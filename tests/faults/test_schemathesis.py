"""Schemathesis over the whole OpenAPI document: no 500, and no answer outside the schema.

For a deeper run: FUZZ_EXAMPLES=500 FUZZ_SEED=2 make test ARGS="-m slow -k schemathesis"
"""

import json
import os

import pytest
import schemathesis
from hypothesis import Phase, settings
from schemathesis import checks

from kosynka.http.index import openapi_document
from tests.faults.crowd import check_games_verify
from tests.faults.steering import Table
from tests.mail import Mailbox
from tests.servers import running_server

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "10"))
SEED = int(os.environ.get("FUZZ_SEED", "1"))

config = schemathesis.Config.from_dict(
    {
        "seed": SEED,
        "generation": {"mode": "all", "with-security-parameters": False, "database": "none"},
        # The document says nothing of methods that a route does not have.
        "phases": {"coverage": {"unexpected-methods": []}},
    }
)
schema = schemathesis.openapi.from_dict(json.loads(json.dumps(openapi_document())), config=config)


@pytest.fixture(scope="module")
def mailbox():
    box = Mailbox()
    box.server.start()
    yield box
    box.server.stop()


@pytest.fixture(scope="module")
def server(mailbox):
    mail = mailbox.environment("https://cards.example.org")
    with running_server(DJANGO_SETTINGS_MODULE="tests.faults.quick_passwords", **mail) as running:
        yield running
        check_games_verify(running)


@pytest.fixture(scope="module")
def key(server):
    return server.run("create_application", "Club", check=True).stdout.strip()


@pytest.fixture
def table(server, key, mailbox):
    """Lasts for all the requests of one operation."""
    seated = Table(server.url, key, mailbox, SEED)
    yield seated
    assert seated.has_succeeded, f"No request got through: {seated.statuses}"


@schema.parametrize()
@settings(max_examples=EXAMPLES, derandomize=False, phases=[Phase.explicit, Phase.generate])
def test_every_answer_is_in_the_schema(case, table):
    response = case.call(base_url=table.url, headers=table.steer(case), timeout=120)
    table.note(case, response)
    case.validate_response(
        response,
        checks=[
            checks.not_a_server_error,
            checks.status_code_conformance,
            checks.content_type_conformance,
            checks.response_headers_conformance,
            checks.response_schema_conformance,
        ],
    )
