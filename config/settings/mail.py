"""The settings for the letters that recover a forgotten password."""

from email.utils import parseaddr
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from config.settings.environment import Environment

_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


class MailServer(NamedTuple):
    scheme: str = "smtp"
    host: str = ""
    port: int = 25
    user: str = ""
    password: str = ""


def server(env: Environment) -> MailServer:
    if not (url := env.secret("KOSYNKA_SMTP_URL")):
        return MailServer()
    try:
        parts = urlsplit(url)
        if not parts.hostname or parts.path.strip("/") or parts.query or parts.fragment:
            raise ValueError(url)
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        default_port = _PORTS[parts.scheme]
        return MailServer(parts.scheme, parts.hostname, parts.port or default_port, user, password)
    except (ValueError, KeyError):
        # The message leaves the value out, since it may hold a password.
        env.refuse(
            "KOSYNKA_SMTP_URL",
            "must be smtp://, smtp+tls:// or smtps://, followed by USER:PASSWORD@HOST:PORT or "
            "just HOST. Percent-encode special characters in the user and the password.",
        )
        return MailServer()


def sender(env: Environment) -> str:
    shape = "an address, such as cards@example.org or Kosynka <cards@example.org>"
    return env.parsed("KOSYNKA_MAIL_FROM", _sender, shape, "")


def public_url(env: Environment) -> str:
    shape = "the address that players open, such as https://cards.example.org"
    return env.parsed("KOSYNKA_PUBLIC_URL", _public_url, shape, "")


def _sender(text: str) -> str:
    if "@" not in parseaddr(text)[1].strip("@") or not text.isprintable():
        raise ValueError(text)
    return text


def _public_url(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname or set(text) & set("?# "):
        raise ValueError(text)
    return text.rstrip("/")
