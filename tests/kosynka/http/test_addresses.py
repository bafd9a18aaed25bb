from ipaddress import ip_network

import pytest

from kosynka.http.addresses import client_of

pytestmark = pytest.mark.databaseless

PEER = "10.0.0.2"


@pytest.mark.parametrize(
    ("proxies", "forwarded", "network"),
    [
        (0, "192.0.2.1", PEER),
        (1, "", PEER),
        (1, "192.0.2.1", "192.0.2.1"),
        (1, "203.0.113.9, 192.0.2.1", "192.0.2.1"),
        (2, "203.0.113.9,192.0.2.1, 10.0.0.1", "192.0.2.1"),
        (2, "192.0.2.1", "192.0.2.1"),
        (1, "192.0.2.1:50123", "192.0.2.1"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
        (1, "2001:db8:0:1::5", "2001:db8:0:1::/64"),
        (1, "2001:DB8:0:1:ffff:ffff:ffff:ffff", "2001:db8:0:1::/64"),
        (1, "[2001:db8:0:2::5]:443", "2001:db8:0:2::/64"),
        (1, "fe80::1%eth0", "fe80::/64"),
        (1, "192.0.2.1, nonsense", "unknown"),
        (1, "192.0.2.1,", "unknown"),
    ],
)
def test_only_the_operators_proxies_are_believed(rf, settings, proxies, forwarded, network):
    settings.KOSYNKA_PROXIES = proxies
    request = rf.get("/", REMOTE_ADDR=PEER, headers={"X-Forwarded-For": forwarded})
    assert client_of(request).limited_as == network


@pytest.mark.parametrize(
    ("address", "is_trusted"),
    [
        ("192.0.2.200", True),
        ("::ffff:192.0.2.200", True),
        ("2001:db8::7", True),
        ("2001:db8::8", False),
        ("192.0.3.1", False),
        ("", False),
    ],
)
def test_trusted_networks(rf, settings, address, is_trusted):
    settings.KOSYNKA_TRUSTED_NETWORKS = [ip_network("192.0.2.0/24"), ip_network("2001:db8::7")]
    request = rf.get("/", REMOTE_ADDR=address, headers={"X-Forwarded-For": "192.0.2.1"})
    assert (client_of(request).limited_as is None) == is_trusted
