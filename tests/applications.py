"""An application as its own server meets the API: by its key, and as each of its players."""

from copy import copy

from kosynka.players.applications.services import create_application
from tests.clients import LocalApi, RemoteApi


class KeyHolder:
    external_id = None

    def call(self, method, path, body=None, headers=None):
        acting = {} if self.external_id is None else {"Kosynka-Player": self.external_id}
        return super().call(method, path, body, acting | (headers or {}))

    def put(self, path, body=None):
        return self.call("PUT", path, body)

    def delete(self, path):
        return self.call("DELETE", path)

    def acting_as(self, external_id, **fields):
        """A client with the key and the header, for a player who is made if need be."""
        reply = self.put(f"app/players/{external_id}/", fields)
        assert reply.status in (200, 201), reply.text
        acting = copy(self)
        acting.external_id, acting.player = external_id, reply.json
        return acting

    def browser_of(self, external_id, **body):
        """A client with a token of that player's."""
        browser = self.acting_as(external_id)
        browser.token = self.post(f"app/players/{external_id}/tokens/", body).ok(201)["token"]
        browser.external_id = None
        return browser


class LocalApplication(KeyHolder, LocalApi):
    def __init__(self, name="Portal", origins=(), **defaults):
        super().__init__(**defaults)
        self.application, self.token = create_application(name, origins)


class RemoteApplication(KeyHolder, RemoteApi):
    def __init__(self, server, *arguments):
        super().__init__(server.url)
        made = server.run("create_application", "Portal", *arguments, check=True)
        self.token = made.stdout.removesuffix("\n")
