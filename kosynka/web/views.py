"""The client's one page, alone or in an application's frame. It shows only what the API gives."""

from collections.abc import Sequence
from pathlib import Path
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from kosynka.players.models import Application

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors {ancestors}"
)
_STATIC = Path(__file__).parent / "static"


def _files(pattern: str) -> list[str]:
    return sorted(path.relative_to(_STATIC).as_posix() for path in _STATIC.glob(pattern))


_COMMON_SHEETS = [
    f"web/css/{name}.css"
    for name in ("page", "table", "dialogs", "fields", "lists", "win", "replay")
]
_FILES = {
    # A feature's sheet comes after the common ones, so that it can refine them.
    "stylesheets": list(dict.fromkeys(_COMMON_SHEETS + _files("web/css/*.css"))),
    # Named in the page, so that a browser fetches them together and not import by import.
    "modules": _files("web/js/**/*.js"),
    "features": _files("web/js/*/feature.js"),
}


@csrf_exempt  # so that a POST gets 405, not a page about cookies
@require_safe
def table(request: HttpRequest) -> HttpResponse:
    return _page(request)


@csrf_exempt
@require_safe
@xframe_options_exempt  # that header cannot name origins, and the policy does
def embedded_table(request: HttpRequest, application_id: UUID) -> HttpResponse:
    application = get_object_or_404(Application.objects, id=application_id, is_disabled=False)
    return _page(request, application.id, application.origins)


def _page(
    request: HttpRequest, application: UUID | None = None, origins: Sequence[str] = ()
) -> HttpResponse:
    context = {**_FILES, "application": application, "origins": origins}
    response = render(request, "web/table.html", context)
    response["Content-Security-Policy"] = _POLICY.format(ancestors=" ".join(origins) or "'none'")
    response["Cache-Control"] = "no-cache"
    return response
