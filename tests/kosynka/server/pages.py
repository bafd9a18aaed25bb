"""The service's addresses, and some with answers that are long or break off."""

from itertools import repeat

from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path

from config.urls import *  # noqa: F403
from config.urls import urlpatterns as own
from kosynka.server import connection, outgoing

connection.REQUEST_SECONDS = outgoing.STALL_SECONDS = 3
LARGE = 6 * 1024 * 1024


def broken():
    yield "id,name\n"
    raise KeyError


urlpatterns = [
    path("large", lambda request: HttpResponse(b"." * LARGE)),
    path("endless", lambda request: StreamingHttpResponse(repeat(b"." * 65536))),
    path("broken", lambda request: StreamingHttpResponse(broken())),
    *own,
]
