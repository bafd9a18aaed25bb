"""HTTPS switched on as docs/deployment.md says, under a self-signed certificate."""

from http.cookies import SimpleCookie
from urllib.parse import urlencode

import pytest

from tests.clients import PASSWORD, RemoteApi
from tests.deployment.manual import follow
from tests.deployment.names import running_names
from tests.deployment.nginx import running_nginx
from tests.deployment.programs import output_of, program
from tests.deployment.visitors import Visitor
from tests.servers import KOSYNKA, running_server

pytestmark = pytest.mark.databaseless

SELF_SIGNED = (
    "req -x509 -nodes -days 1 -subj /CN=kosynka -addext subjectAltName=IP:127.0.0.1 "
    "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -keyout privkey.pem -out fullchain.pem"
)


def log_in_to_the_panel(visitor, origin):
    cookie = SimpleCookie(visitor.get("/admin/login/").headers["Set-Cookie"])["csrftoken"]
    assert cookie["secure"]
    form = {"username": "operator", "password": PASSWORD, "csrfmiddlewaretoken": cookie.value}
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Cookie": f"csrftoken={cookie.value}",
        "Origin": origin,
    }
    return visitor.post("/admin/login/", urlencode(form).encode(), headers)


def test_players_and_operators_are_served_over_https(tmp_path):
    output_of(program("openssl"), *SELF_SIGNED.split(), cwd=tmp_path)
    with (
        running_server(KOSYNKA_PROXIES="1", KOSYNKA_HTTPS="on") as server,
        running_names() as names,
        running_nginx(names, server.port) as nginx,
    ):
        names.addresses.add("127.0.0.1")
        follow(f"RENEWED_LINEAGE={tmp_path} {nginx.root}/deploy/install-certificate")
        nginx.restart()

        plain = RemoteApi(nginx.url).get("/", {"X-Forwarded-Proto": "https"})
        assert (plain.status, plain.headers["Location"][:8]) == (301, "https://")

        origin = f"https://127.0.0.1:{nginx.https_port}"
        visitor = Visitor(origin, certificate=tmp_path / "fullchain.pem").sign_in()
        assert visitor.play(visitor.deal(), "draw")["moves"] == 1
        index = visitor.get("")
        assert index.ok()["docs"] == f"{origin}/api/v1/docs/"
        assert "max-age" in index.headers["Strict-Transport-Security"]

        operator = server.env | {"DJANGO_SUPERUSER_PASSWORD": PASSWORD}
        output_of(*KOSYNKA, "createsuperuser", "--no-input", "--username=operator", env=operator)
        assert log_in_to_the_panel(visitor, origin).status == 302
