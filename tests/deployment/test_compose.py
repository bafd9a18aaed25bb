"""What `docker-compose config` makes of docker-compose.yml."""

import shutil

import pytest

from config.settings import env
from tests.deployment import compose, manual
from tests.deployment.programs import program
from tests.servers import ROOT

pytestmark = pytest.mark.databaseless


@pytest.fixture(scope="module")
def services():
    return compose.services(KOSYNKA_LIMIT_DEALS="5/minute", COPIES="3")


@pytest.mark.parametrize("secret", compose.SECRETS)
def test_no_secret_has_a_default(secret):
    others = {name: value for name, value in compose.SECRETS.items() if name != secret}
    refusal = compose.read_config(**others)
    assert refusal.returncode != 0
    assert secret in refusal.stderr


def test_the_documented_first_step_makes_private_secrets_once(tmp_path):
    program("openssl")
    shutil.copytree(ROOT / "deploy", tmp_path / "deploy", ignore=shutil.ignore_patterns("nginx"))
    first_step, env_file = manual.block("deployment.md", "Start it"), tmp_path / ".env"
    manual.follow(first_step, cwd=tmp_path)
    made = env_file.read_text()
    assert env_file.stat().st_mode & 0o077 == 0
    assert compose.read_config_with(env_file).returncode == 0
    assert manual.attempt(first_step, cwd=tmp_path).returncode != 0
    assert env_file.read_text() == made


def test_the_service_waits_for_the_migration_which_waits_for_the_database(services):
    waits = services["service"]["depends_on"]["migrate"]["condition"]
    assert waits == "service_completed_successfully"
    assert services["migrate"]["depends_on"]["postgres"]["condition"] == "service_healthy"
    assert services["migrate"]["environment"] == services["service"]["environment"]


def test_only_nginx_can_be_reached_from_outside(services):
    assert [name for name, service in services.items() if service.get("ports")] == ["nginx"]


def test_settings_in_the_env_file_reach_the_service(services):
    assert services["service"]["environment"]["KOSYNKA_LIMIT_DEALS"] == "5/minute"
    assert services["service"]["environment"]["KOSYNKA_STRICT_RANKING"] == "on"
    assert int(services["service"]["deploy"]["replicas"]) == 3


def test_every_setting_is_passed_on(services):
    known = {name for name in env.known if name.startswith("KOSYNKA_")}
    not_for_containers = {"KOSYNKA_CACHE_DIR", "KOSYNKA_DATA_DIR", "KOSYNKA_DEBUG"}
    wanted = {name for name in known - not_for_containers if not name.endswith("_FILE")}
    assert wanted == {name for name in services["service"]["environment"] if "KOSYNKA_" in name}
