"""A star for each fair win, paid from the service's feed of events into a SQLite file."""

import logging
import os
import sqlite3
import time
from contextlib import closing
from typing import Any, NoReturn
from urllib.error import HTTPError

from service import call

FILE = os.environ.get("STARS_FILE", "stars.sqlite3")
TABLES = """
    CREATE TABLE IF NOT EXISTS stars (game TEXT PRIMARY KEY, user TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS cursor AS SELECT 0 AS last_event;
"""


def create_tables() -> None:
    with closing(sqlite3.connect(FILE)) as database:
        database.executescript(TABLES)


def count(user: str) -> Any:
    with closing(sqlite3.connect(FILE)) as database:
        return database.execute("SELECT count(*) FROM stars WHERE user = ?", [user]).fetchone()[0]


def earns_a_star(game: dict[str, Any]) -> Any:
    """A contest's round is never `ranked`, and neither is a deck that the player chose.

    A win by hints is ranked, and so is one at a script's pace, so those need their own checks.
    """
    is_unaided = game["hints"] == 0 and game["clock"]["plausible"]
    return game["status"] == "won" and game["ranked"] and is_unaided


def apply(database: sqlite3.Connection, event: dict[str, Any]) -> None:
    game, user = event["game"], event["player"] and event["player"]["external_id"]
    match event["type"]:  # other types, including those of later releases, are skipped
        case "game_ended" | "game_ruled" if game and user and earns_a_star(game):
            database.execute("INSERT OR IGNORE INTO stars VALUES (?, ?)", [game["id"], user])
        case "game_ruled" if game:
            database.execute("DELETE FROM stars WHERE game = ?", [game["id"]])
        case "player_merged" if user:  # null while the one who stayed is being deleted
            database.execute("UPDATE stars SET user = ? WHERE user = ?", [user, event["from"]])
        case "player_deleted":
            database.execute("DELETE FROM stars WHERE user = ?", [user])


def read_a_page(database: sqlite3.Connection) -> bool:
    """Returns whether there was anything new."""
    (after,) = database.execute("SELECT last_event FROM cursor").fetchone()
    events = call("GET", f"app/events/?after={after}")["results"]
    # The stars and the cursor are committed together, so a crash neither loses nor repeats one.
    with database:
        for event in events:
            apply(database, event)
            database.execute("UPDATE cursor SET last_event = ?", [event["id"]])
    return bool(events)


def follow_the_feed() -> NoReturn:
    database = sqlite3.connect(FILE)
    while True:
        try:
            if read_a_page(database):
                continue
        except OSError as error:
            logging.warning("The feed cannot be read: %s", error)
            if isinstance(error, HTTPError) and error.code == 410:
                # The portal was away for over 30 days, so it goes on from the oldest event kept.
                with database:
                    database.execute("UPDATE cursor SET last_event = 0")
        time.sleep(1)
