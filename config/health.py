"""`/healthz` says that the process is up, `/readyz` that it can serve games."""

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Game
from kosynka.http.handlers import database_problem


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


@require_safe
@never_cache
def readyz(request: HttpRequest) -> HttpResponse:
    try:
        Game.objects.exists()  # a real table, so that a database without migrations fails too
    except Error:
        return database_problem().response()
    return JsonResponse({"status": "ok"})
