"""Making and revoking an application's keys."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from kosynka.panel.actions import ActionAdmin
from kosynka.panel.confirmation import confirmation, is_confirmed
from kosynka.players.applications.services import issue_key, revoke_key


def show_key(request: HttpRequest, key: str) -> None:
    # A message is shown once, and travels in a cookie, so the key never reaches the database.
    text = _("Copy the new key now. It will not be shown again.")
    messages.warning(request, format_html('{} <code id="new-key">{}</code>', text, key))


def new_key_view(applications: ActionAdmin, request: HttpRequest, object_id: str) -> HttpResponse:
    application = applications.find(request, object_id, to_change=True)
    show_key(request, issue_key(application))
    applications.record(request, application, _("Key made"), application.keys.latest("id"))
    return HttpResponseRedirect(applications.way_back(request))


def revoke_key_view(
    applications: ActionAdmin, request: HttpRequest, object_id: str, number: int
) -> HttpResponse:
    application = applications.find(request, object_id, to_change=True)
    back = applications.way_back(request)
    if not (key := application.keys.filter(id=number).first()):
        messages.warning(request, _("That key has been revoked already."))
    elif not is_confirmed(request):
        warning = _("Whatever uses this key will be refused at once. It cannot be brought back.")
        return confirmation(request, _("Revoke a key"), [key], back, warning=warning)
    else:
        revoke_key(key)
        applications.record(request, application, _("Key revoked"), key)
        messages.success(request, f"{_('Key revoked')}: {key}")
    return HttpResponseRedirect(back)
