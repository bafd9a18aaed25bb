"""Play one game by following hints: python examples/play_by_hints.py [URL] [1|3]"""

import json
import sys
import urllib.error
import urllib.request
from typing import Any

SERVER = sys.argv[1].rstrip("/") if len(sys.argv) > 1 else "http://127.0.0.1:8000"
DRAW = sys.argv[2] if len(sys.argv) > 2 else 1
HEADERS = {"Content-Type": "application/json"}


def call(path: str, body: dict[str, Any] | None = None) -> Any:
    """POST `body`, or GET without one."""
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(f"{SERVER}/api/v1/{path}", data, HEADERS)
    try:
        with urllib.request.urlopen(request, timeout=30) as response:
            return json.load(response)
    except urllib.error.HTTPError as error:
        sys.exit(f"{path}: {error.read().decode()}")
    except OSError as error:
        sys.exit(f"Cannot reach {SERVER}: {error}")


def main() -> None:
    HEADERS["Authorization"] = "Bearer " + call("auth/guest/", {})["token"]
    game = call("games/", {"draw": DRAW})
    path = f"games/{game['id']}/"

    while game["status"] == "active":
        if game["can"]["collect"]:
            game = call(path + "auto-collect/", {})
            continue
        hint = call(path + "hint/", {})
        print(hint["message"])
        if hint["move"] is None:
            game = call(path + "abandon/", {})
        else:
            # With the version, sending this twice could not make the move twice.
            game = call(path + "move/", {**hint["move"], "version": game["version"]})

    print(f"{game['status']} after {game['moves']} moves and {game['clock']['elapsed_ms']} ms")
    print(json.dumps(call("me/stats/")["total"]))


if __name__ == "__main__":
    main()
