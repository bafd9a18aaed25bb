"""Calls to Kosynka. The key stays here, on the portal's server."""

import json
import os
from http.client import HTTPException
from typing import Any
from urllib.request import Request, urlopen

URL = os.environ.get("API_URL", "http://127.0.0.1:8000").rstrip("/")
HEADERS = {"Authorization": f"Bearer {os.environ['API_KEY']}", "Content-Type": "application/json"}


def call(method: str, path: str, body: object = None) -> Any:
    """Raises an `OSError` if the service refuses or cannot be reached."""
    data = None if body is None else json.dumps(body).encode()
    request = Request(f"{URL}/api/v1/{path}", data, HEADERS, method=method)
    try:
        with urlopen(request, timeout=10) as answer:
            return json.load(answer)
    except (HTTPException, ValueError) as error:  # an answer that was cut short, or a proxy's page
        raise OSError(f"The answer cannot be read: {error!r}") from error
