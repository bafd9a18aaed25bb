"""Clients that come from an address of their own, or over HTTPS."""

import http.client
import ssl
from contextlib import closing

from tests.clients import RemoteApi, Reply


class Visitor(RemoteApi):
    def __init__(self, url, source="127.0.0.1", certificate=None):
        super().__init__(url)
        self.options = {"timeout": 120, "source_address": (source, 0)}
        self.kind = http.client.HTTPSConnection if certificate else http.client.HTTPConnection
        if certificate:
            self.options["context"] = ssl.create_default_context(cafile=certificate)

    def send(self, method, path, body, headers):
        with closing(self.kind(self.address, **self.options)) as connection:
            connection.request(method, path, body, headers)
            answer = connection.getresponse()
            return Reply(answer.status, answer.headers, answer.read().decode())
