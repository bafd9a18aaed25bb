"""Where the service keeps things: the data directory, the secret key and the database."""

import os
import re
import secrets
import ssl
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import dj_database_url
import platformdirs

from config.settings.environment import Environment

_PERSISTENT = {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
# A database that vanishes without closing its connections is noticed in seconds, not hours.
_POSTGRESQL_OPTIONS = {
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 15_000,
}
_HOSTS = re.compile(r"\w+://(?:[^/?#]*@)?(?P<hosts>[^/?#]*)")


def data_dir(env: Environment) -> Path:
    """`KOSYNKA_DATA_DIR`, or the user's data directory, so the working directory never matters."""
    named = env.text("KOSYNKA_DATA_DIR", platformdirs.user_data_dir("kosynka"))
    return Path(os.path.expanduser(named)).resolve()  # noqa: PTH111 (Path's raises without a home)


def secret_key(env: Environment, folder: Path) -> str:
    """`KOSYNKA_SECRET_KEY`, or a key that is generated once and kept in the data directory."""
    if (key := env.secret("KOSYNKA_SECRET_KEY")) or not _make_folder(env, folder):
        return key
    path = folder / "secret_key"
    try:
        if not path.exists():
            # Linking a finished file means that processes starting together agree on one key.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
                draft.write(secrets.token_urlsafe(48))
                draft.flush()
                os.fsync(draft.fileno())
                with suppress(FileExistsError):
                    os.link(draft.name, path)
        if not (key := path.read_text().strip()):
            env.refuse("KOSYNKA_DATA_DIR", f"holds an empty secret key. Delete {path}.")
    except (OSError, ValueError) as error:
        env.refuse("KOSYNKA_DATA_DIR", f"cannot hold the secret key: {error}")
    return key


def database(env: Environment, folder: Path) -> dict[str, Any]:
    """PostgreSQL when `DATABASE_URL` is set, otherwise a SQLite file in the data directory."""
    if not (url := env.secret("DATABASE_URL")):
        _make_folder(env, folder)
        return _PERSISTENT | {
            "ENGINE": "kosynka.ops.sqlite",
            "NAME": str(folder / "kosynka.sqlite3"),
            "TEST": {"NAME": ":memory:"},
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
            parsed = _parse(url)
    if not parsed.get("NAME"):
        # The value stays out of the message: it may hold a password.
        env.refuse(
            "DATABASE_URL",
            "must look like postgresql://USER:PASSWORD@HOST:PORT/NAME, with special "
            "characters percent-encoded. Leave it unset to use SQLite.",
        )
    options = _POSTGRESQL_OPTIONS | parsed.get("OPTIONS", {})
    if options.get("sslrootcert", os.environ.get("PGSSLROOTCERT")) == "system":
        _find_system_certificates()
    # A server-side cursor outlives its transaction, which PgBouncer does not allow.
    return (
        parsed
        | _PERSISTENT
        | {
            "ENGINE": "kosynka.ops.postgresql",
            "OPTIONS": options,
            "DISABLE_SERVER_SIDE_CURSORS": True,
        }
    )


def _parse(url: str) -> dict[str, Any]:
    """libpq takes several hosts, as in `a:5432,b:5433`, and dj-database-url only one."""
    found = _HOSTS.match(url)
    if not found or "," not in found["hosts"]:
        return dict(dj_database_url.parse(url))
    before, after = url[: found.start("hosts")], url[found.end("hosts") :]
    each = [dict(dj_database_url.parse(before + at + after)) for at in found["hosts"].split(",")]
    return each[0] | {key: ",".join(str(one[key]) for one in each) for key in ("HOST", "PORT")}


def _find_system_certificates() -> None:
    """psycopg's wheel bundles an OpenSSL that does not know where the system keeps them."""
    paths = ssl.get_default_verify_paths()
    for variable, path in (("SSL_CERT_FILE", paths.cafile), ("SSL_CERT_DIR", paths.capath)):
        if path:
            os.environ.setdefault(variable, path)


def check_cache_dir(env: Environment) -> None:
    """The solver reads this variable itself, since `kosynka solve` loads no settings."""
    if (named := env.text("KOSYNKA_CACHE_DIR")) and Path(named).is_file():
        env.refuse("KOSYNKA_CACHE_DIR", f"must be a directory, but {named} is a file.")


def _make_folder(env: Environment, folder: Path) -> bool:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        env.refuse("KOSYNKA_DATA_DIR", f"cannot be used: {error}")
        return False
    return True
