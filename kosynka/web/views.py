"""The web client's one page, alone or in an application's frame."""

from collections.abc import Sequence
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from kosynka.players.models import Application
from kosynka.web.assets import current_assets

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; manifest-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors {ancestors}"
)


@csrf_exempt  # so that a POST gets 405, not a page about cookies
@require_safe
@gzip_page
def table(request: HttpRequest) -> HttpResponse:
    return _page(request)


@csrf_exempt
@require_safe
@gzip_page
@xframe_options_exempt  # that header cannot list origins, so the policy lists them
def embedded_table(request: HttpRequest, application_id: UUID) -> HttpResponse:
    application = get_object_or_404(Application.objects, id=application_id, is_disabled=False)
    return _page(request, application.id, application.origins)


def _page(
    request: HttpRequest, application: UUID | None = None, origins: Sequence[str] = ()
) -> HttpResponse:
    assets = current_assets()
    context = {
        "assets": f"/static/v-{assets.fingerprint}",
        "modules": assets.table_modules,
        "max_pauses": settings.KOSYNKA_MAX_PAUSES,
        "application": application,
        "origins": origins,
    }
    response = render(request, "web/table.html", context)
    response["Content-Security-Policy"] = _POLICY.format(ancestors=" ".join(origins) or "'none'")
    response["Cache-Control"] = "no-cache"
    return response
