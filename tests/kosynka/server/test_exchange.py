from kosynka.http.addresses import client_of
from kosynka.server.exchange import Exchange


def test_the_limits_find_the_client_when_each_proxy_adds_a_header_line(settings):
    settings.KOSYNKA_PROXIES = 2
    headers = [(b"x-forwarded-for", b"192.0.2.1"), (b"x-forwarded-for", b"192.0.2.2")]
    scope = {"method": "GET", "path": "/", "client": ("127.0.0.1", 1), "headers": headers}
    assert client_of(Exchange(scope, None, None).request).name == "192.0.2.1"
