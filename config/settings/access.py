"""The settings that say who may reach the service, and how often."""

import re
from ipaddress import IPv4Network, IPv6Network, ip_network

from config.settings.environment import Environment
from games.limits import GameLimit
from kosynka.http.limits.rates import Limit, Rate, RateLimit
from kosynka.http.url_parts import read_host, read_origin

DEFAULT_RATES: dict[RateLimit, Rate] = {limit: limit.default for limit in (*Limit, *GameLimit)}

_SHORTEST_TOKEN = 16


def allowed_hosts(env: Environment) -> list[str]:
    shape = "host names without scheme or port, such as cards.example.org or .example.org"
    return env.several("KOSYNKA_ALLOWED_HOSTS", read_host, shape) or ["*"]


def cors_origins(env: Environment) -> list[str]:
    """Empty when any origin will do."""
    shape = "origins without a path, such as https://cards.example.org"
    origins = env.several("KOSYNKA_CORS_ORIGINS", _origin, shape)
    return [] if "*" in origins else origins


def trusted_networks(env: Environment) -> list[IPv4Network | IPv6Network]:
    shape = "addresses or networks, such as 192.0.2.7 or 10.0.0.0/8"
    return env.several("KOSYNKA_TRUSTED_NETWORKS", ip_network, shape)


def rates(env: Environment) -> dict[RateLimit, Rate]:
    """The limits that are in force."""
    chosen = {limit: _rate_of(env, limit, default) for limit, default in DEFAULT_RATES.items()}
    are_on = env.switch("KOSYNKA_RATE_LIMITS", True)
    return {limit: rate for limit, rate in chosen.items() if rate and are_on}


def metrics_token(env: Environment) -> str:
    token = env.secret("KOSYNKA_METRICS_TOKEN")
    if token and not re.fullmatch(rf"[!-~]{{{_SHORTEST_TOKEN},}}", token):
        env.refuse(
            "KOSYNKA_METRICS_TOKEN",
            f"must be {_SHORTEST_TOKEN} or more ASCII characters, with no spaces.",
        )
    return token


def _origin(word: str) -> str:
    return word if word in ("*", "null") else read_origin(word)


def _rate_of(env: Environment, limit: RateLimit, default: Rate) -> Rate | None:
    name = f"KOSYNKA_LIMIT_{limit.name}"
    if env.text(name).lower() == "off":
        return None
    return env.parsed(name, Rate.from_text, "off, or a rate such as 120/hour or 10/5m", default)
