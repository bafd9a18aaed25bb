"""A portal that embeds the game for its users, and shows the stars that they have won.

API_KEY=$(kosynka create_application Portal --origin http://localhost:8001) \\
    python examples/portal/server.py
"""

import os
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from string import Template
from threading import Thread
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import service
import stars

PAGE = Template(Path(__file__).with_name("page.html").read_text("utf-8"))
USERS = {"user-42": "Иван Петров", "user-43": "Masha Smith"}
DOWN = "The game is unavailable right now. Your stars are safe; please try again in a minute."


def token_for(user: str) -> Any:
    service.call("PUT", f"app/players/{user}/", {"display_name": USERS[user]})
    return service.call("POST", f"app/players/{user}/tokens/", {"expires_in": 3600})["token"]


def page_for(user: str, contest: str | None) -> str:
    invitation = {"contest": contest} if contest else {}
    fragment = urlencode({"token": token_for(user)} | invitation)
    game = f"{service.URL}/embed/{service.call('GET', 'app/')['id']}/#{fragment}"
    (other,) = USERS.keys() - {user}
    texts = {"name": USERS[user], "other": other, "other_name": USERS[other], "game": game}
    return PAGE.substitute({name: escape(text) for name, text in texts.items()}, down=DOWN)


class Portal(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        address = urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        # A real portal takes the user from its session, and never from the address.
        user = query.get("user", "user-42")
        try:
            match self.command, address.path:
                case "GET", "/" if user in USERS:
                    self.reply(page_for(user, query.get("contest")))
                case "GET", "/stars" if user in USERS:
                    self.reply(stars.count(user))
                case "POST", "/token" if user in USERS:
                    self.reply(token_for(user))
                case _:
                    self.send_error(404)
        except OSError as error:
            self.log_error("The service failed: %s", error)
            self.reply(DOWN, 503)

    do_POST = do_GET

    def reply(self, text: object, status: int = 200) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(str(text).encode())

    def log_request(self, code: object = "-", size: object = "-") -> None:
        """The page asks for its stars every few seconds, which would bury the errors."""


if __name__ == "__main__":
    stars.create_tables()
    Thread(target=stars.follow_the_feed, daemon=True).start()
    with ThreadingHTTPServer(("127.0.0.1", int(os.environ.get("PORT", 8001))), Portal) as server:
        print(f"The portal is at http://localhost:{server.server_port}", flush=True)
        server.serve_forever()
