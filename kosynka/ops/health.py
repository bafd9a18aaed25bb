"""The probes: the process is up, it can serve games, and what it has served."""

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from kosynka.http.handlers import database_problem, not_found
from kosynka.http.metrics import MEDIA_TYPE, exposition
from kosynka.http.problems import Code, Problem


@csrf_exempt
@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


@csrf_exempt
@require_safe
@never_cache
def readyz(request: HttpRequest) -> HttpResponse:
    try:
        get_user_model().objects.exists()  # a real table: a database without migrations fails too
    except Error as error:
        return database_problem(error).response()
    return JsonResponse({"status": "ok"})


@csrf_exempt
@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.KOSYNKA_METRICS_TOKEN:
        return not_found(request, Http404())
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer" and constant_time_compare(token, settings.KOSYNKA_METRICS_TOKEN):
        return HttpResponse(exposition(), content_type=MEDIA_TYPE)
    return Problem(Code.UNAUTHENTICATED, "Send KOSYNKA_METRICS_TOKEN as a Bearer token.").response()
