"""One way to talk to the API: in this process (`LocalApi`), or over real HTTP (`RemoteApi`)."""

import http.client
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from django.test import Client

PASSWORD = "a red queen on top"


@dataclass
class Reply:
    status: int
    headers: Any
    text: str

    @property
    def json(self):
        return json.loads(self.text)

    def ok(self, status=200):
        assert self.status == status, self.text
        return self.json if self.text else None

    def problem(self, status, code):
        assert self.headers["Content-Type"] == "application/problem+json", self.text
        document = self.ok(status)
        assert (document["status"], document["code"]) == (status, code), self.text
        assert document["title"]
        assert document["detail"]
        return document


def moves(line):
    """Request bodies for a line such as `draw 7H>t4 AS>f`."""
    return [
        {"from": "stock"}
        if word == "draw"
        else dict(zip(("card", "to"), word.split(">"), strict=False))
        for word in line.split()
    ]


def race(*calls):
    """Make the calls at the same moment, each in a thread, and return their results in order."""
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


class Api:
    token = None
    player = None

    def call(self, method, path, body=None, headers=None):
        """`path` is under /api/v1/ unless it is absolute. `body` is bytes, or a value for JSON."""
        parts = urlsplit(path)
        path = parts.path if parts.path.startswith("/") else f"/api/v1/{parts.path}"
        sent = {"Content-Type": "application/json"}
        if self.token:
            sent["Authorization"] = f"Bearer {self.token}"
        raw = (
            b"" if body is None else body if isinstance(body, bytes) else json.dumps(body).encode()
        )
        return self.send(
            method, path + (parts.query and f"?{parts.query}"), raw, sent | (headers or {})
        )

    def get(self, path, headers=None):
        return self.call("GET", path, None, headers)

    def post(self, path, body=None, headers=None):
        return self.call("POST", path, body, headers)

    def sign_in(self, route="guest", body=None):
        answer = self.post(f"auth/{route}/", body).ok(200 if route == "login" else 201)
        self.token, self.player = answer["token"], answer["player"]
        return self

    def register(self, username, password=PASSWORD):
        return self.sign_in("register", {"username": username, "password": password})

    def deal(self, **body):
        return self.post("games/", body).ok(201)

    def act(self, game, action, body=None):
        return self.post(f"games/{game['id']}/{action}/", body)

    def play(self, game, line):
        return self.act(game, "moves", {"moves": moves(line)}).ok()

    def reach(self, row):
        """Deal a fixture row's deck and play its `line`."""
        return self.play(self.deal(deck=row["deck"], draw=row["draw"]), row.get("line", ""))

    def read(self, game):
        return self.get(f"games/{game['id']}/").ok()


class LocalApi(Api):
    def __init__(self, **defaults):
        self.client = Client(**defaults)

    def send(self, method, path, body, headers):
        kind = headers.pop("Content-Type")
        response = self.client.generic(method, path, body, content_type=kind, headers=headers)
        return Reply(
            response.status_code, response.headers, response.getvalue().decode(errors="replace")
        )


class RemoteApi(Api):
    def __init__(self, url):
        self.address = urlsplit(url).netloc

    def send(self, method, path, body, headers):
        connection = http.client.HTTPConnection(self.address, timeout=120)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return Reply(
                response.status, response.headers, response.read().decode(errors="replace")
            )
        finally:
            connection.close()
