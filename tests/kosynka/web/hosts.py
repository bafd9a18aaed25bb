"""An application, and its page that frames the game in a sandbox without `allow-forms`."""

import uuid
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.clients import RemoteApi
from tests.kosynka.web.relay import Handler, serving

_PAGE = b"""<!doctype html><link rel="icon" href="data:,"><title>Portal</title>
<body style="margin:0">
<iframe title="Game" sandbox="allow-scripts allow-same-origin"
    style="border:0; position:fixed; width:100%; height:100%"></iframe>
<script>heard = []; addEventListener("message", event => heard.push(event.data))</script>"""


class _Page(Handler):
    def do_GET(self):
        self.answer(200, _PAGE, [("Content-Type", "text/html")])


class Host:
    def __init__(self, server, url):
        self.url, self.service = url, server.url
        self.api = RemoteApi(server.url)
        made = server.run("create_application", uuid.uuid4().hex, "--origin", url, check=True)
        self.api.token = made.stdout.strip()
        self.embed = f"{server.url}/embed/{self.api.get('app/').ok()['id']}/"

    def player(self, display_name="Иван Петров"):
        """A new player's client. Its `route` is the application's route to them."""
        player = RemoteApi(self.service)
        player.route = f"app/players/{uuid.uuid4().hex}/"
        self.api.call("PUT", player.route, {"display_name": display_name}).ok(201)
        player.token = self.token(player)
        return player

    def token(self, player, **body):
        return self.api.post(f"{player.route}tokens/", body).ok(201)["token"]

    def show(self, tab, fragment, url=None):
        """Load the host's page in a tab, with the game in its frame."""
        tab.page.goto(url or self.url)
        address = f"{self.embed}#{fragment}"
        tab.page.evaluate("address => { document.querySelector('iframe').src = address }", address)
        return Framed(tab.page)


class Framed:
    def __init__(self, page):
        self.page, self.frame = page, page.frame_locator("iframe")
        self.dialog, self.message = self.frame.get_by_role("dialog"), self.frame.locator("#message")

    def button(self, name):
        return self.frame.get_by_role("button", name=name, exact=True)

    def heard(self, kind, count=1):
        """The host's messages of this type, once it has so many."""
        found = "([type, count]) => (all => all.length >= count && all)"
        found += "(heard.filter(message => message.type === type))"
        return self.page.wait_for_function(found, arg=[kind, count]).json_value()

    def send(self, token):
        post = "token => frames[0].postMessage({type: 'token', token}, '*')"
        self.page.evaluate(post, token)

    def expect_moves(self, count):
        expect(self.frame.locator(f"[data-moves='{count}'][data-waiting='0']")).to_be_visible()


@contextmanager
def serving_page():
    with serving(_Page) as page:
        yield page.url
