import os
import re
import runpy
import subprocess
from ipaddress import ip_network

import pytest
from django.core.exceptions import ImproperlyConfigured

from config.settings.access import DEFAULT_RATES
from games.limits import GameLimit
from kosynka.http.limits.rates import Limit, Rate
from tests.servers import KOSYNKA, ROOT

pytestmark = pytest.mark.databaseless

PAGE = ROOT / "docs" / "settings.md"


@pytest.fixture
def load(monkeypatch, tmp_path):
    """Reads the settings from these variables alone."""

    def load(**variables):
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", {"KOSYNKA_DATA_DIR": str(tmp_path)} | variables)
            return runpy.run_path(str(ROOT / "config/settings/__init__.py"))

    return load


@pytest.fixture
def kosynka(tmp_path):
    def run(*arguments, **variables):
        env = {"PATH": os.environ["PATH"], "KOSYNKA_DATA_DIR": str(tmp_path)} | variables
        return subprocess.run([*KOSYNKA, *arguments], env=env, capture_output=True, text=True)

    return run


def documented():
    """Each variable in the page's tables, with its default."""
    return dict(re.findall(r"^\| `([A-Z_]+)` \| `?(.*?)`? ?\|", PAGE.read_text(), re.MULTILINE))


def test_the_page_lists_every_setting_and_no_other(load):
    assert set(documented()) == load()["env"].known


def test_no_variable_is_read_behind_the_settings_back(load):
    read = {
        name
        for package in ("config", "games", "kosynka", "stats")
        for path in (ROOT / package).rglob("*.py")
        for name in re.findall(r"(?:environ|getenv)[.\w]*[(\[]\"(KOSYNKA_\w+)", path.read_text())
    }
    assert "KOSYNKA_CACHE_DIR" in read
    assert read <= load()["env"].known


def test_the_default_limits_are_the_promised_ones_and_the_pages(load):
    promised = {
        Limit.SIGNUPS: (120, 3600),
        Limit.WRONG_PASSWORDS: (10, 300),
        Limit.ADDRESS_WRONG_PASSWORDS: (100, 3600),
        GameLimit.DEALS: (120, 60),
        GameLimit.HINTS: (1200, 60),
        GameLimit.ANALYSES: (30, 60),
        GameLimit.MOVES: (10_000, 60),
        GameLimit.CONTESTS: (50, 86_400),
        GameLimit.APPLICATION_CONTESTS: (5000, 86_400),
        Limit.EXPORTS: (10, 3600),
        Limit.REQUESTS: (6000, 60),
    }
    rows = documented()
    page = {limit: Rate.from_text(rows[f"KOSYNKA_LIMIT_{limit.name}"]) for limit in DEFAULT_RATES}
    assert load()["KOSYNKA_RATES"] == page
    assert promised.items() <= page.items()


def test_by_default_nothing_is_exposed_or_believed(load):
    defaults = load()
    for name in ("DEBUG", "SECURE_PROXY_SSL_HEADER", "SECURE_HSTS_SECONDS"):
        assert not defaults[name]
    for name in ("PROXIES", "TRUSTED_NETWORKS", "METRICS_TOKEN"):
        assert not defaults[f"KOSYNKA_{name}"]


@pytest.mark.parametrize(
    ("name", "value", "meaning"),
    [
        ("DEBUG", " Yes ", True),
        ("DEBUG", "", False),
        (
            "ALLOWED_HOSTS",
            "Cards.example.org, .a.org [::1]",
            ["cards.example.org", ".a.org", "[::1]"],
        ),
        ("ALLOWED_HOSTS", "пример.рф", ["xn--e1afmkfd.xn--p1ai"]),
        (
            "KOSYNKA_TRUSTED_NETWORKS",
            "10.0.0.0/8,::1",
            [ip_network("10.0.0.0/8"), ip_network("::1")],
        ),
        ("KOSYNKA_LOG_FORMAT", "TEXT", "text"),
    ],
)
def test_values_are_read_as_people_write_them(load, name, value, meaning):
    assert load(**{f"KOSYNKA_{name.removeprefix('KOSYNKA_')}": value})[name] == meaning


def test_origins_are_read_as_a_browser_sends_them(load):
    narrowed = load(KOSYNKA_CORS_ORIGINS="https://A.org:443/, http://localhost:5173")
    assert narrowed["CORS_ALLOWED_ORIGINS"] == ["https://a.org", "http://localhost:5173"]
    assert not narrowed["CORS_ALLOW_ALL_ORIGINS"]
    assert load(KOSYNKA_CORS_ORIGINS="*")["CORS_ALLOW_ALL_ORIGINS"]


@pytest.mark.parametrize(
    ("value", "rate"),
    [("5/minute", (5, 60)), ("7 / 15 Min", (7, 900)), ("1/2d", (1, 172_800)), ("OFF", None)],
)
def test_a_limit_can_be_changed_or_lifted(load, value, rate):
    rates = load(KOSYNKA_LIMIT_DEALS=value)["KOSYNKA_RATES"]
    assert rates.get(GameLimit.DEALS) == rate
    assert rates[GameLimit.HINTS] == (1200, 60)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("smtp://mail.example", ("", "", 25, False, False)),
        ("smtp+tls://me%40a.org:p%2Fw@mail.example", ("me@a.org", "p/w", 587, True, False)),
        ("SMTPS://me@a.org:pw@mail.example:2465/", ("me@a.org", "pw", 2465, False, True)),
    ],
)
def test_email_needs_a_server_a_sender_and_a_public_address(load, url, expected):
    given = {"KOSYNKA_SMTP_URL": url, "KOSYNKA_MAIL_FROM": "Косынка <cards@example.org>"}
    assert not load(**given)["KOSYNKA_EMAIL_ENABLED"]
    found = load(**given, KOSYNKA_PUBLIC_URL="https://cards.example.org/")
    names = "HOST_USER", "HOST_PASSWORD", "PORT", "USE_TLS", "USE_SSL"
    assert tuple(found[f"EMAIL_{name}"] for name in names) == expected
    assert found["KOSYNKA_EMAIL_ENABLED"]
    assert found["KOSYNKA_PUBLIC_URL"] == "https://cards.example.org"


def test_all_limits_can_be_lifted(load):
    assert load(KOSYNKA_RATE_LIMITS="off", KOSYNKA_LIMIT_DEALS="1/m")["KOSYNKA_RATES"] == {}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("KOSYNKA_DEBUG", "maybe"),
        ("KOSYNKA_HTTPS", "of"),
        ("KOSYNKA_RATE_LIMITS", "none"),
        ("KOSYNKA_MIN_PACE_MS", "-1"),
        ("KOSYNKA_PROXIES", "10.0.0.1"),
        ("KOSYNKA_HSTS_SECONDS", "a year"),
        ("KOSYNKA_LOG_LEVEL", "loud"),
        ("KOSYNKA_ALLOWED_HOSTS", "https://a.org"),
        ("KOSYNKA_ALLOWED_HOSTS", "a.org:8000"),
        ("KOSYNKA_ALLOWED_HOSTS", "*.a.org"),
        ("KOSYNKA_CORS_ORIGINS", "a.org"),
        ("KOSYNKA_CORS_ORIGINS", "https://a.org/play"),
        ("KOSYNKA_TRUSTED_NETWORKS", "10.0.0.0/33"),
        ("KOSYNKA_TRUSTED_NETWORKS", "bot.example.org"),
        ("KOSYNKA_LIMIT_DEALS", "120"),
        ("KOSYNKA_LIMIT_DEALS", "0/minute"),
        ("KOSYNKA_LIMIT_DEALS", "5/fortnight"),
        ("KOSYNKA_LIMIT_DEALS", "5/0s"),
        ("KOSYNKA_LIMIT_DEALS", "9999999999/s"),
        ("KOSYNKA_METRICS_TOKEN", "hunter2"),
        ("KOSYNKA_SECRET_KEY_FILE", str(ROOT / "no such file")),
        ("KOSYNKA_SECRET_KEY_FILE", os.devnull),
        ("KOSYNKA_DATA_DIR", __file__),
        ("KOSYNKA_CACHE_DIR", __file__),
        ("KOSYNKA_TIME_ZONE", "Moscow"),
        ("KOSYNKA_SMTP_URL", "imap://u:hunter2@mail.example"),
        ("KOSYNKA_SMTP_URL", "smtps://u:hunter2/3@mail.example"),
        ("KOSYNKA_MAIL_FROM", "Kosynka"),
        ("KOSYNKA_PUBLIC_URL", "cards.example.org"),
        ("DATABASE_URL", "mysql://u:hunter2@db/kosynka"),
        ("DATABASE_URL", "postgresql://u:hunter2@db:port/kosynka"),
        ("DATABASE_URL", "postgresql://u:hunter2@db"),
    ],
)
def test_a_wrong_value_is_named_and_no_secret_is_shown(load, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} ") as refusal:
        load(**{name: value})
    assert len(str(refusal.value).splitlines()) == 1
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("KOSYNKA_RATE_LIMIT", "KOSYNKA_RATE_LIMITS"),
        ("KOSYNKA_HTPS", "KOSYNKA_HTTPS"),
        ("KOSYNKA_DEBGU", "KOSYNKA_DEBUG"),
        ("KOSYNKA_ALLOWEDHOSTS", "KOSYNKA_ALLOWED_HOSTS"),
        ("KOSYNKA_DATABASE_URL", "DATABASE_URL"),
        ("KOSINKA_SECRET_KEY", "KOSYNKA_SECRET_KEY"),
        ("kosynka_proxies", "KOSYNKA_PROXIES"),
    ],
)
def test_a_misspelt_name_is_refused(load, typed, meant):
    with pytest.raises(ImproperlyConfigured, match=f"{typed} is not a setting.* mean {meant}\\?"):
        load(**{typed: "1"})


def test_other_programs_variables_are_let_through(load):
    made_up = ["KOSYNKA_PORT", "KOSYNKA_SERVICE_HOST", "KOSYNKA_SERVICE_PORT_HTTPS"]
    loaded = load(**dict.fromkeys([*made_up, "DJANGO_DEBUG", "HTTPS_PROXY"], "1"))
    assert loaded["KOSYNKA_UNKNOWN_VARIABLES"] == made_up


def test_the_generated_key_lasts_and_is_private(load, tmp_path):
    assert load()["SECRET_KEY"] == load()["SECRET_KEY"]
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0


def test_a_secret_may_come_from_a_file(load, tmp_path):
    (path := tmp_path / "key").write_text("\ufefffrom a file\r\n")
    assert load(KOSYNKA_SECRET_KEY_FILE=str(path))["SECRET_KEY"] == "from a file"
    with pytest.raises(ImproperlyConfigured, match="both set"):
        load(KOSYNKA_SECRET_KEY_FILE=str(path), KOSYNKA_SECRET_KEY="another")


def test_postgresql_with_a_given_key_needs_no_data_directory(load):
    url = "postgresql://u:p%40ss@db/cards?sslmode=require&connect_timeout=9"
    loaded = load(DATABASE_URL=url, KOSYNKA_SECRET_KEY="key", KOSYNKA_DATA_DIR=__file__)
    database = loaded["DATABASES"]["default"]
    assert (database["PASSWORD"], database["OPTIONS"]["sslmode"]) == ("p@ss", "require")
    assert int(database["OPTIONS"]["connect_timeout"]) == 9


def test_start_up_names_every_fault_at_once(kosynka):
    done = kosynka("serve", KOSYNKA_DEBUG="maybe", KOSYNKA_PROXIES="many", KOSYNKA_HTTP="on")
    assert done.returncode == 2
    assert done.stderr.splitlines() == [
        "kosynka: KOSYNKA_DEBUG must be on or off, not 'maybe'.",
        "kosynka: KOSYNKA_PROXIES must be a whole number from 0 to 10, not 'many'.",
        "kosynka: KOSYNKA_HTTP is not a setting. Did you mean KOSYNKA_HTTPS?",
    ]


def test_the_deployment_check_is_clean_with_https_on_and_needs_no_numba(kosynka):
    variables = {"KOSYNKA_HTTPS": "on", "KOSYNKA_COLOUR": "red", "PYTHONPROFILEIMPORTTIME": "1"}
    done = kosynka("check", "--deploy", "--fail-level", "WARNING", **variables)
    assert done.stdout == "System check identified no issues (0 silenced).\n", done.stderr
    assert "KOSYNKA_COLOUR is not a setting" in done.stderr
    imported = done.stderr.split()
    assert "games.api.responses" in imported
    assert "numba" not in imported


def test_https_redirects_all_but_the_probes(load, settings, client, db):
    for name, value in load(KOSYNKA_HTTPS="on", KOSYNKA_PROXIES="1").items():
        if name.startswith("SECURE_") or name.endswith("_SECURE"):
            setattr(settings, name, value)
    assert [client.get(path).status_code for path in ("/healthz", "/readyz/")] == [200, 200]
    assert client.get("/api/v1/")["Location"] == "https://testserver/api/v1/"
    page = client.get("/admin/login/", headers={"X-Forwarded-Proto": "https"})
    assert page["Strict-Transport-Security"].startswith("max-age=31536000")
    assert page.cookies["csrftoken"]["secure"]
