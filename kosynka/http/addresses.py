"""The client's IP address, from the connection or from a trusted proxy's X-Forwarded-For."""

import re
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest

_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")  # some proxies add the port


class Client(NamedTuple):
    address: IPv4Address | IPv6Address | None
    name: str  # the address as the log shows it
    network: str  # an IPv4 address, or an IPv6 /64 since one subscriber gets a whole one

    @property
    def limited_as(self) -> str | None:
        """The key for the rate limits on each address, or None in a trusted network."""
        trusted = self.address is not None and any(
            self.address in network for network in settings.KOSYNKA_TRUSTED_NETWORKS
        )
        return None if trusted else self.network


def client_of(request: HttpRequest) -> Client:
    text = request.META.get("REMOTE_ADDR", "")
    proxies = settings.KOSYNKA_PROXIES
    if proxies and (forwarded := request.META.get("HTTP_X_FORWARDED_FOR")):
        # Each proxy appends its peer. Entries further left could be forged by the client.
        text = forwarded.rsplit(",", proxies)[-proxies:][0]
    return _read(text.strip()[:64])


@lru_cache(maxsize=4096)
def _read(text: str) -> Client:
    if match := _WITH_PORT.fullmatch(text):
        text = match[1] or match[2]
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return Client(None, "unknown", "unknown")
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped is None:
            return Client(address, str(address), str(IPv6Network((address, 64), strict=False)))
        address = address.ipv4_mapped
    return Client(address, str(address), str(address))
