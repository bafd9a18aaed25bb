"""Contests on deals whose solutions are known."""

from django.db import connection

from tests.clients import LocalApi
from tests.data import rows

SOLVED = sorted(
    (row for row in rows("solved") if row["draw"] == 1), key=lambda row: len(row["solution"])
)[:10]


def in_thread(call, *arguments):
    """For a thread's work: its connection to the database is closed afterwards."""
    try:
        return call(*arguments)
    finally:
        connection.close()


def guests(count):
    return [LocalApi().sign_in() for _ in range(count)]


def make(api, **body):
    return api.post("contests/", body).ok(201)


def at(contest, route=""):
    return f"contests/{contest['id']}/{route}"


def enter(api, contest, number=1):
    return api.post(at(contest, "games/"), {"round": number}).ok(201)


def opening(number, count):
    return " ".join(SOLVED[number - 1]["solution"].split()[:count])


def win(api, game):
    number = game["contest"]["round"] if game["contest"] else 1
    line = SOLVED[number - 1]["solution"].split()[game["moves"] :]
    return api.play(game, " ".join(line))


def table(api, contest, query=""):
    return api.get(at(contest, f"standings/{query}")).ok()


def ranks(api, contest):
    return [
        (row["rank"], row["player"] and row["player"]["id"])
        for row in table(api, contest)["results"]
    ]
