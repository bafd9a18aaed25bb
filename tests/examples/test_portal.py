import json
import sqlite3
import time
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from games.rules import ALL_CARDS, format_deck
from tests.browsers import running_chromium
from tests.examples.programs import application, running_example
from tests.postgres import free_port
from tests.servers import running_server

pytestmark = pytest.mark.databaseless


@pytest.fixture(scope="module")
def server():
    """On SQLite, where a test can look at a deck. Only a second pause makes a clock implausible."""
    with running_server(
        DATABASE_URL="", KOSYNKA_MIN_PACE_MS="0", KOSYNKA_MAX_PAUSES="1"
    ) as started:
        yield started


class Portal:
    def __init__(self, server, folder):
        self.server, self.folder, self.port = server, folder, free_port()
        self.url = f"http://localhost:{self.port}"
        self.key = application(server, "--origin", self.url)
        for user in ("user-42", "user-43", "solver"):
            self.key.call("PUT", f"app/players/{user}/").ok(201)

    @contextmanager
    def running(self, **env):
        env |= {"PORT": str(self.port), "STARS_FILE": str(self.folder / "stars.sqlite3")}
        with running_example("portal/server.py", self.server, self.key.token, **env) as process:
            assert self.url in process.stdout.readline()
            yield

    def stars(self, user):
        with urlopen(f"{self.url}/stars?user={user}") as answer:
            return int(answer.read())

    def wait_for(self, user, stars):
        deadline = time.monotonic() + 60
        while self.stars(user) != stars and time.monotonic() < deadline:
            time.sleep(0.05)
        assert self.stars(user) == stars

    def post(self, user, path, **body):
        return self.key.post(path, body, {"Kosynka-Player": user}).json

    def solution(self, game):
        query = "SELECT deck FROM games_deal d JOIN games_game g ON deal_id = d.id WHERE g.id = ?"
        with closing(sqlite3.connect(self.server.folder / "data/kosynka.sqlite3")) as database:
            (deck,) = database.execute(query, [game["id"].replace("-", "")]).fetchone()
        twin = self.post("solver", "games/", deck=deck)
        return self.post("solver", f"games/{twin['id']}/analysis/")["solution"]

    def win(self, user, game=None, meanwhile=()):
        game = game or self.post(user, "games/", kind="winnable")
        first, *rest = self.solution(game)
        self.post(user, f"games/{game['id']}/move/", **first)
        for action in meanwhile:
            self.post(user, f"games/{game['id']}/{action}/")
        assert self.post(user, f"games/{game['id']}/moves/", moves=rest)["status"] == "won"
        return game


@pytest.fixture
def portal(server, tmp_path):
    return Portal(server, tmp_path)


def test_wins_made_while_the_portal_is_stopped_are_each_paid_once(portal):
    with portal.running():
        portal.win("user-42")
        portal.wait_for("user-42", 1)
    for _ in range(10):
        portal.win("user-42")
    for restarts in (1, 2):
        portal.win("user-43")
        with portal.running():
            portal.wait_for("user-43", restarts)
            assert portal.stars("user-42") == 11


def test_only_a_ranked_win_with_no_hint_and_a_plausible_clock_keeps_a_star(portal):
    contest = portal.key.post("contests/", {}).ok(201)
    portal.win("user-42", portal.post("user-42", f"contests/{contest['id']}/games/"))
    portal.win("user-42", portal.post("user-42", "games/", deck=format_deck(ALL_CARDS)))
    portal.win("user-42", meanwhile=["hint"])
    portal.win("user-42", meanwhile=["pause", "resume", "pause"])
    ruling = f"app/games/{portal.win('user-43')['id']}/disqualified/"
    with portal.running():
        portal.wait_for("user-43", 1)
        assert portal.stars("user-42") == 0
        for method, stars in [("PUT", 0), ("DELETE", 1)]:
            portal.key.call(method, ruling).ok(204)
            portal.wait_for("user-43", stars)
        portal.key.post("app/players/user-42/merge/", {"from": "user-43"}).ok()
        portal.wait_for("user-42", 1)


def test_the_page_says_when_the_service_is_down(portal):
    with portal.running(API_URL=f"http://127.0.0.1:{free_port()}"):
        with pytest.raises(HTTPError) as refusal:
            urlopen(portal.url)
        assert (refusal.value.code, b"unavailable" in refusal.value.read()) == (503, True)


def test_the_feeds_reader_outlives_a_cut_answer_and_a_merge_into_a_deleted_player(portal):
    game = {"status": "won", "ranked": True, "hints": 0, "clock": {"plausible": True}}
    won = {"type": "game_ended", "player": {"external_id": "user-42"}}
    events = [
        won | {"id": 1, "game": game | {"id": "first"}},
        {"id": 2, "type": "player_merged", "player": None, "game": None, "from": "user-42"},
        won | {"id": 3, "game": game | {"id": "second"}},
    ]
    answers = [(b'{"res', 100), (json.dumps({"results": events}).encode(), None)]

    class Feed(BaseHTTPRequestHandler):
        def do_GET(self):
            body, length = answers.pop(0) if answers else (b'{"results": []}', None)
            self.send_response(200)
            self.send_header("Content-Length", length or len(body))
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Feed) as feed:
        Thread(target=feed.serve_forever, daemon=True).start()
        with portal.running(API_URL=f"http://127.0.0.1:{feed.server_port}"):
            portal.wait_for("user-42", 2)
        feed.shutdown()


@pytest.mark.browser
def test_one_user_invites_the_other_though_the_token_was_revoked(portal):
    portal.win("user-42")
    with portal.running(), running_chromium() as browser:
        page = browser.new_page(reduced_motion="reduce")
        page.goto(portal.url)
        expect(page.locator("#stars")).to_have_text("1")
        frame = page.frame_locator("#game")
        expect(frame.locator("[data-moves]")).to_be_attached()
        portal.key.call("DELETE", "app/players/user-42/tokens/").ok(204)
        frame.get_by_role("button", name="Contests").click()
        frame.get_by_role("button", name="New contest").click()
        frame.get_by_role("textbox", name="Name").fill("Lunch break")
        frame.get_by_role("button", name="Make the contest").click()
        page.get_by_role("link", name="Open the invitation as Masha Smith").click()
        expect(page.locator("#stars")).to_have_text("0")
        expect(frame.get_by_role("dialog")).to_contain_text("Lunch break")
