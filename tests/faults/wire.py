"""HTTP written by hand, for requests that a client library would not send."""

import http.client

from tests.clients import Reply


def head(method, path, headers=None):
    fields = {"Host": "127.0.0.1", "Content-Type": "application/json"} | (headers or {})
    lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in fields.items())]
    return "\r\n".join([*lines, "", ""]).encode()


def reply_on(connection):
    response = http.client.HTTPResponse(connection)
    response.begin()
    return Reply(response.status, response.headers, response.read().decode())
