"""A portal that embeds the game for its user, and gives a star for each win that it has checked.

API_KEY=$(kosynka create_application Portal --origin http://localhost:8001) \\
    python examples/portal/server.py
"""

import json
import os
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from string import Template
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen
from uuid import UUID

SERVICE = os.environ.get("API_URL", "http://127.0.0.1:8000").rstrip("/")
PAGE = Template(Path(__file__).with_name("page.html").read_text("utf-8"))
STARS: dict[str, set[UUID]] = {}  # the games that earned them, so that none earns twice


def call(method: str, path: str, body: object = None, player: str | None = None) -> Any:
    """The key stays here, on the server."""
    headers = {
        "Authorization": f"Bearer {os.environ['API_KEY']}",
        "Content-Type": "application/json",
    }
    if player:
        headers["Kosynka-Player"] = player
    data = None if body is None else json.dumps(body).encode()
    request = Request(f"{SERVICE}/api/v1/{path}", data, headers, method=method)
    with urlopen(request, timeout=30) as answer:
        return json.load(answer)


def token_for(user: str, name: str) -> Any:
    call("PUT", f"app/players/{user}/", {"display_name": name})
    return call("POST", f"app/players/{user}/tokens/", {"expires_in": 3600})["token"]


def stars_after(user: str, game_id: UUID) -> int:
    """A browser can claim anything, so ask. An unranked win may be on a deck that it chose."""
    game = call("GET", f"games/{game_id}/", player=user)
    if game["status"] == "won" and game["ranked"]:
        STARS.setdefault(user, set()).add(game_id)
    return len(STARS.get(user, ()))


class Portal(BaseHTTPRequestHandler):
    def logged_in(self) -> tuple[str, str]:
        """The user's id and name. A real portal reads them from its session."""
        return "user-42", "Иван Петров"

    def do_GET(self) -> None:
        if self.path != "/":
            return self.send_error(404)
        user, name = self.logged_in()
        game = f"{SERVICE}/embed/{call('GET', 'app/')['id']}/#token={token_for(user, name)}"
        stars = len(STARS.get(user, ()))
        return self.reply(PAGE.substitute(name=escape(name), game=escape(game), stars=stars))

    def do_POST(self) -> None:
        user, name = self.logged_in()
        try:
            if self.path == "/token":
                self.reply(token_for(user, name))
            else:
                self.reply(stars_after(user, UUID(self.path.removeprefix("/wins/"))))
        except (HTTPError, ValueError):
            self.send_error(404)

    def reply(self, text: object) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(str(text).encode())


if __name__ == "__main__":
    with ThreadingHTTPServer(("127.0.0.1", int(os.environ.get("PORT", 8001))), Portal) as server:
        print(f"The portal is at http://localhost:{server.server_port}", flush=True)
        server.serve_forever()
