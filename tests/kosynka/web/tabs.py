"""A browser tab, as a player uses it."""

import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.clients import RemoteApi
from tests.kosynka.web.decks import OPENING

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LOW_PHONE = PHONE | {"viewport": {"width": 640, "height": 280}}
MOVE = re.compile(r"/moves?/$")
BLOCKED_STORAGE = """for (const name of ["localStorage", "sessionStorage", "BroadcastChannel"])
    Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError") }});"""

_FACES = """piles => Object.fromEntries(piles.map(pile => [
    pile.dataset.pile, [...pile.querySelectorAll("[data-card]")].map(card => card.dataset.card)
]))"""
_SET_HIDDEN = """hidden => {
    const values = {hidden, visibilityState: hidden ? "hidden" : "visible"};
    for (const [name, value] of Object.entries(values))
        Object.defineProperty(document, name, {value, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def faces_of(board):
    """The face-up cards of the API's board, by pile."""
    return {
        "stock": [],
        "waste": board["waste"],
        **{f"f{suit}": cards for suit, cards in board["foundations"].items()},
        **{f"t{at}": column["up"] for at, column in enumerate(board["tableau"], 1)},
    }


class Delay:
    """Holds requests on their way to the server, for as long as the test likes."""

    def __init__(self, tab, pattern=MOVE):
        self.held, self.is_over = [], False
        tab.page.route(pattern, self._hold)

    def _hold(self, route):
        self.held.append(route)
        if self.is_over:
            route.continue_()

    def end(self):
        self.is_over = True
        for route in self.held.copy():
            route.continue_()


def lose_answer(route):
    route.fetch()
    route.abort()


class Tab:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.errors = []
        self.failures_expected = False  # Chromium logs every request that fails
        self.dialog = page.get_by_role("dialog")
        self.message = page.locator("#message")
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._hear)

    def _hear(self, line):
        excused = self.failures_expected and line.text.startswith("Failed to load resource")
        if line.type == "error" and not excused:
            self.errors.append(line.text)

    def visit(self, path="/"):
        self.page.goto(self.url + path)
        expect(self.page.locator("[data-moves]")).to_be_visible()
        return self

    def open_link(self, deck=OPENING, draw=1, **options):
        return self.visit("/?" + urlencode({"draw": draw, **options, "deck": deck}))

    def deal(self, deck=OPENING, draw=1, line="", **options):
        """Open a deck's link. A `line` is played behind the page's back, and caught up with."""
        self.open_link(deck, draw, **options)
        if line:
            moves = self.api.play(self.game, line)["moves"]
            self.page.evaluate("dispatchEvent(new Event('online'))")  # cheaper than a reload
            self.expect_moves(moves)
        return self

    @property
    def api(self):
        api = RemoteApi(self.url)
        api.token = self.page.evaluate("localStorage['kosynka.token']")
        return api

    @property
    def game(self):
        return self.api.read({"id": self.page.evaluate("localStorage['kosynka.game']")})

    def card(self, card):
        return self.page.locator(f"#table [data-card='{card}']")

    def pile(self, pile):
        return self.page.locator(f"#table [data-pile='{pile}']")

    def faces(self, within="#table"):
        return self.page.locator(f"{within} [data-pile]").evaluate_all(_FACES)

    def button(self, name):
        scope = self.dialog if self.dialog.count() else self.page
        return scope.get_by_role("button", name=name, exact=True)

    def click(self, *names):
        for name in names:
            self.button(name).click()

    def choose(self, *names):
        for name in names:
            self.dialog.get_by_role("radio", name=name, exact=True).check()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def centre(self, name):
        box = (self.card if name[0] in "A23456789TJQK" else self.pile)(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, *names):
        for name in names:
            self.page.mouse.click(*self.centre(name))

    def carry(self, card, pile):
        self.page.mouse.move(*self.centre(card))
        self.page.mouse.down()
        self.page.mouse.move(*self.centre(pile), steps=2)

    def drag(self, card, pile):
        self.carry(card, pile)
        self.page.mouse.up()

    def set_hidden(self, hidden):
        """A headless browser never hides a tab, so the page is told that it has."""
        self.page.evaluate(_SET_HIDDEN, hidden)

    def expect_card(self, card, pile):
        expect(self.pile(pile).locator(f"[data-card='{card}']")).to_be_attached()

    def expect_moves(self, count):
        """The counter reaches `count`, and the table is then the server's."""
        expect(self.page.locator(f"[data-moves='{count}'][data-waiting='0']")).to_be_visible()
        game = self.game
        assert (game["moves"], faces_of(game["board"])) == (count, self.faces())
