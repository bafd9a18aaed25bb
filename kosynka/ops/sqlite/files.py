"""The database's files. They hold password hashes and hidden cards, so they are kept private."""

import os
import stat
from contextlib import suppress
from pathlib import Path


def prepare(database: Path) -> None:
    """Call before this process connects. SQLite gives its other files the database's mode."""
    files = [database.with_name(database.name + suffix) for suffix in ("", "-wal", "-shm")]
    for path in (database.parent, *files):
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(f"{path} is read-only for this user")
    with suppress(FileExistsError):
        database.touch(0o600, exist_ok=False)
    for path in files:
        # Access for a group alone is an operator's choice. Only the owner can change a mode.
        with suppress(FileNotFoundError, PermissionError):
            if path.stat().st_mode & stat.S_IRWXO:
                path.chmod(0o600)


def open_lock(database: Path, suffix: str) -> int:
    """A file beside the database, with its mode and owner, even if root's cron job makes it."""
    like = database.stat()
    descriptor = os.open(f"{database}{suffix}", os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o600)
    with suppress(PermissionError):
        os.fchmod(descriptor, stat.S_IMODE(like.st_mode))
        os.fchown(descriptor, like.st_uid, like.st_gid)
    return descriptor
