"""Typed readers for environment variables. A wrong value stops start-up and is named."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

_SWITCH = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(
    ("off", "false", "no", "0"), False
)


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def switch(name: str, default: bool) -> bool:
    value = text(name)
    if value and value.lower() not in _SWITCH:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return _SWITCH.get(value.lower(), default)


def number(name: str, default: int, *, least: int = 0, most: int = 10**9) -> int:
    value = text(name, str(default))
    with suppress(ValueError):
        if least <= int(value) <= most:
            return int(value)
    raise ImproperlyConfigured(
        f"{name} must be a whole number from {least} to {most}, not {value!r}."
    )


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def data_dir() -> Path:
    """`KOSYNKA_DATA_DIR`, or the user's data directory, so the working directory never matters."""
    return (
        Path(text("KOSYNKA_DATA_DIR", platformdirs.user_data_dir("kosynka"))).expanduser().resolve()
    )


def secret_key() -> str:
    """`KOSYNKA_SECRET_KEY`, or a key that is generated once and kept in the data directory."""
    if key := text("KOSYNKA_SECRET_KEY"):
        return key
    path = _made(data_dir()) / "secret_key"
    try:
        if not path.exists():
            # Linking a finished file means that processes starting together agree on one key.
            with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
                draft.write(secrets.token_urlsafe(48))
                draft.flush()
                os.fsync(draft.fileno())
                with suppress(FileExistsError):
                    os.link(draft.name, path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"KOSYNKA_DATA_DIR cannot hold the secret key: {error}"
        ) from None


def database() -> dict[str, Any]:
    """PostgreSQL when `DATABASE_URL` is set, otherwise a SQLite file in the data directory."""
    lasting = {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
    if not (url := text("DATABASE_URL")):
        return lasting | {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": str(_made(data_dir()) / "kosynka.sqlite3"),
            # Without IMMEDIATE, a transaction that reads and then writes fails at once when
            # another worker has written in between, whatever the timeout.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 10,
                "init_command": "PRAGMA journal_mode=WAL",
            },
        }
    parsed: dict[str, Any] = {}
    if url.startswith(("postgres://", "postgresql://")):
        with suppress(ValueError):
            parsed = dict(dj_database_url.parse(url))
    if not parsed.get("NAME"):
        # The value stays out of the message: it may hold a password.
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:PORT/NAME, with special "
            "characters percent-encoded. Leave it unset to use SQLite."
        )
    return parsed | lasting | {"OPTIONS": {"connect_timeout": 5} | parsed.get("OPTIONS", {})}


def _made(directory: Path) -> Path:
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"KOSYNKA_DATA_DIR cannot be used: {error}") from None
    return directory
