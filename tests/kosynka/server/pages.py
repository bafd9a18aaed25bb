"""The service's addresses, and some with answers that are long, break off or wait."""

import time
from itertools import repeat
from pathlib import Path
from uuid import uuid4

from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path

from config.urls import *  # noqa: F403
from config.urls import urlpatterns as own
from kosynka.http.observing import PLAYER_KEY
from kosynka.server import asgi, exchange

exchange.BODY_SECONDS = exchange.SEND_SECONDS = 2
asgi.QUEUE_SECONDS = 3
LARGE = 6 * 1024 * 1024


def broken():
    yield "." * LARGE
    raise KeyError


def held(request):
    """Keeps its thread for as long as the file `hold` exists, and leaves a file to show it."""
    request.META[PLAYER_KEY] = request.headers.get("Kosynka-Player")
    if "now" not in request.GET:
        mark = Path(f"running-{uuid4()}")
        mark.touch()
        while Path("hold").exists():
            time.sleep(0.01)
        mark.unlink()
    return HttpResponse("{}")


urlpatterns = [
    path("large", lambda request: HttpResponse(b"." * LARGE)),
    path("endless", lambda request: StreamingHttpResponse(repeat(b"." * 65536))),
    path("broken", lambda request: StreamingHttpResponse(broken())),
    path("api/held/", held),
    *own,
]
