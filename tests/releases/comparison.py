"""What "the same answer" means, and clients that check it on every request."""

import re
from itertools import groupby
from operator import itemgetter
from urllib.parse import urlsplit

from jsonschema import Draft202012Validator

from tests.clients import Api, RemoteApi

WORDING = {"title", "detail", "message", "summary"}  # for people, so free to change
ADDRESSES = {"next", "schema", "docs", "url"}  # these hold the server's port
HEADERS = ("Content-Type", "Content-Disposition", "Allow", "WWW-Authenticate")


def differences(old, new, path=""):
    """Where `new` is not `old` with more fields."""
    name = path.rpartition(".")[2]
    if type(old) is not type(new):
        yield f"{path}: {old!r} became {new!r}"
    elif name == "errors":
        yield from differences(sorted(old), sorted(new), f"{path}.names")
    elif path == ".body.games":
        yield from differences(_ties_by_id(old), _ties_by_id(new), f"{path}.sorted")
    elif isinstance(old, dict):
        for key in old:
            if key in new:
                yield from differences(old[key], new[key], f"{path}.{key}")
            else:
                yield f"{path}.{key} is gone"
    elif isinstance(old, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif old != new and name not in WORDING | ADDRESSES:
        yield f"{path}: {old!r} became {new!r}"


def _ties_by_id(games):
    """Under a stopped clock games are made at one instant, and an export has those in any order."""
    instants = groupby(games, key=itemgetter("created_at"))
    return [game for _, tied in instants for game in sorted(tied, key=itemgetter("id"))]


class Contract:
    """The released OpenAPI document, and which of its answers have been checked."""

    def __init__(self, document):
        self.document, self.seen = document, set()
        self.operations = {
            (method.upper(), path): operation
            for path, methods in document["paths"].items()
            for method, operation in methods.items()
        }

    def check(self, method, address, reply):
        paths = [
            path
            for known, path in self.operations
            if known == method and re.fullmatch(re.sub(r"{\w+}", "[^/]+", path), address)
        ]
        if not paths:
            return
        operation = self.operations[method, min(paths, key=lambda path: path.count("{"))]
        assert str(reply.status) in operation["responses"], (method, address, reply.text)
        if content := operation["responses"][str(reply.status)].get("content"):
            kind = reply.headers["Content-Type"].partition(";")[0]
            whole = content[kind]["schema"] | {"components": self.document["components"]}
            if kind.endswith("json"):
                Draft202012Validator(whole).validate(reply.json)
        self.seen.add((operation["operationId"], str(reply.status)))

    def unseen_successes(self):
        return {
            (operation["operationId"], status)
            for operation in self.operations.values()
            for status in operation["responses"]
            if status.startswith("2")
        } - self.seen


class CheckedApi(RemoteApi):
    """A client of today's server, whose answers must fit the released document."""

    def __init__(self, url, contract, token=None):
        super().__init__(url)
        self.contract, self.token = contract, token

    def send(self, method, path, body, headers):
        reply = super().send(method, path, body, headers)
        self.contract.check(method, urlsplit(path).path, reply)
        return reply


class Twins(Api):
    """Sends each request to both versions, and returns the release's answer if today's agrees."""

    def __init__(self, released, today, token=None):
        self.released, self.today, self.token = released, today, token

    def send(self, method, path, body, headers):
        old, new = (api.send(method, path, body, headers) for api in (self.released, self.today))
        assert list(differences(_whole(old), _whole(new))) == [], (method, path, body[:200])
        return old


def _whole(reply):
    headers = {name: reply.headers[name] for name in HEADERS if name in reply.headers}
    if "Allow" in headers:  # a route may gain methods
        headers["Allow"] = dict.fromkeys(headers["Allow"].split(", "))
    body = reply.json if headers.get("Content-Type", "").endswith("json") else reply.text
    return {"status": reply.status, "headers": headers, "body": body}
