"""Which part of the service a request is for."""

from django.http import HttpRequest

# Asked by machines close by: over plain HTTP, and under whatever host name they know.
PROBES = ("healthz", "readyz", "metrics")


def is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/") or request.path_info == "/api"


def is_probe(request: HttpRequest) -> bool:
    return request.path_info.strip("/") in PROBES
