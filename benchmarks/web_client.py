"""The web client on a slow link, against the last release: python -m benchmarks.web_client

Chromium plays through a relay that holds each request for one round trip. The relay speaks
HTTP/1.1, as `kosynka serve` does, so the browser has six connections.
"""

import argparse
import statistics
import time
from contextlib import ExitStack

from tests.browsers import running_chromium
from tests.kosynka.web.relay import Relaying, serving
from tests.releases.release import LATEST, server_of, unpacked
from tests.servers import Server, running_server

DRAWS, DRAW_INTERVAL_MS = 15, 50

_NOTE_WHEN_PLAYABLE = """new MutationObserver(() => {
    if (document.querySelector("[data-moves]")) window.playableAt ??= performance.now();
}).observe(document, {subtree: true, attributeFilter: ["data-moves"]})"""

# Gives the time from the last tap until that card's face is in the waste.
_DRAW_QUICKLY = """async ([count, interval]) => {
    const sleep = ms => new Promise(resolve => setTimeout(resolve, ms));
    for (let drawn = 0; drawn < count; drawn += 1) {
        if (drawn) await sleep(interval);
        document.body.dispatchEvent(new KeyboardEvent("keydown", {key: " ", bubbles: true}));
    }
    const tappedAt = performance.now();
    const faces = () => document.querySelectorAll("[data-pile=waste] [data-card]").length;
    while (faces() < count) await sleep(2);
    return performance.now() - tappedAt;
}"""


class SlowLink(Relaying):
    def do_POST(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        time.sleep(self.server.round_trip / 2)
        reply = self.forward()
        time.sleep(self.server.round_trip / 2)
        if self.path.startswith("/static/"):
            self.server.static_bytes.append(len(reply[1]))
        self.answer(*reply)


def visit_twice(browser, link):
    """A new profile's first visit, its quick draws, and its second visit."""
    page = browser.new_page(reduced_motion="reduce")
    page.add_init_script(_NOTE_WHEN_PLAYABLE)

    def visit():
        link.static_bytes = []
        page.goto(link.url, wait_until="commit")
        page.locator("[data-moves]").wait_for()
        playable_ms = page.evaluate("playableAt")
        page.get_by_role("button", name="Rules").click()  # it opens once everything has loaded
        page.get_by_role("button", name="Close").click()
        return playable_ms

    figures = {"first visit, ms until playable": visit()}
    figures["first visit, static files"] = len(link.static_bytes)
    figures["first visit, static KB"] = sum(link.static_bytes) / 1000
    figures["last quick draw, ms"] = page.evaluate(_DRAW_QUICKLY, [DRAWS, DRAW_INTERVAL_MS])
    page.goto("about:blank")
    figures["second visit, ms until playable"] = visit()
    figures["second visit, static files"] = len(link.static_bytes)
    page.context.close()
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=3, help="new profiles for each version")
    parser.add_argument("--round-trip", type=int, default=200, help="in milliseconds")
    options = parser.parse_args()
    with ExitStack() as stack:
        links = []
        for kind in (server_of(unpacked(LATEST)), Server):
            server = stack.enter_context(running_server(kind=kind))
            link = stack.enter_context(serving(SlowLink))
            link.upstream, link.round_trip = f"127.0.0.1:{server.port}", options.round_trip / 1000
            links.append(link)
        browser = stack.enter_context(running_chromium())
        rounds = [[visit_twice(browser, link) for link in links] for _ in range(options.visits)]
    print(f"{'median':34}{'released':>10}{'today':>10}{'ratio':>8}")
    for name in rounds[0][0]:
        released, today = (statistics.median(pair[at][name] for pair in rounds) for at in (0, 1))
        ratio = f"{today / released:.2f}" if released else ""
        print(f"{name:34}{released:10.0f}{today:10.0f}{ratio:>8}")


if __name__ == "__main__":
    main()
