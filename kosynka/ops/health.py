"""The probes: `/healthz`, `/readyz` and `/metrics`."""

import logging
from collections.abc import Iterator

from django.conf import settings
from django.db import Error, connection
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from kosynka import __version__
from kosynka.http.handlers import database_problem, not_found
from kosynka.http.metrics import MEDIA_TYPE, exposition
from kosynka.http.problems import Code, Problem
from kosynka.ops.database import schema_mismatch
from kosynka.ops.models import LastCleanup


@csrf_exempt
@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


@csrf_exempt
@require_safe
@never_cache
def readyz(request: HttpRequest) -> HttpResponse:
    if problem := _why_not_ready():
        return problem.response()
    return JsonResponse({"status": "ok"})


@csrf_exempt
@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.KOSYNKA_METRICS_TOKEN:
        return not_found(request, Http404())
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer" and constant_time_compare(token, settings.KOSYNKA_METRICS_TOKEN):
        return HttpResponse(exposition() + generate_latest(_Status()), content_type=MEDIA_TYPE)
    return Problem(Code.UNAUTHENTICATED, "Send KOSYNKA_METRICS_TOKEN as a Bearer token.").response()


def _why_not_ready() -> Problem | None:
    try:
        mismatch = schema_mismatch()
    except Error as error:
        return database_problem(error)
    if mismatch:
        logging.getLogger("kosynka").error("This version cannot use the schema: %s", mismatch)
        return Problem(Code.UNAVAILABLE, "This version cannot use the schema.", retry_after=30)
    if not connection.is_usable():
        return Problem(Code.UNAVAILABLE, "The database is read-only.", retry_after=2)
    return None


class _Status(Collector):
    """Gauges that are read at each scrape, and so need no adding up across the workers."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        build = GaugeMetricFamily("kosynka_build_info", "The version running.", labels=["version"])
        build.add_metric([__version__], 1)
        yield build
        is_ready = _why_not_ready() is None
        yield GaugeMetricFamily("kosynka_ready", "1 if /readyz gives 200.", is_ready)
        if is_ready:
            last = LastCleanup.objects.first()
            yield GaugeMetricFamily(
                "kosynka_last_cleanup_timestamp_seconds",
                "When `kosynka cleanup` last finished, or 0.",
                last.finished_at.timestamp() if last else 0,
            )
