"""Setting a player's password. Accounts have no email, so this is the only way back into one."""

from typing import Any

from django import forms
from django.contrib.admin.helpers import AdminForm
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import SetPasswordMixin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from kosynka.panel.actions import ActionAdmin
from kosynka.players.models import Player
from kosynka.players.services import set_password


class PasswordForm(SetPasswordMixin, forms.Form):  # type: ignore[type-arg]
    password1, password2 = SetPasswordMixin.create_password_fields()

    def __init__(self, player: Player, data: Any) -> None:
        super().__init__(data)
        self.player = player

    def clean(self) -> None:
        self.validate_passwords()
        self.validate_password_for_user(self.player)


@sensitive_post_parameters()
def password_view(request: HttpRequest, object_id: str, players: ActionAdmin) -> HttpResponse:
    player = players.find(request, object_id)
    if player.application_id or not players.has_change_permission(request, player):
        raise PermissionDenied
    form = PasswordForm(player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        set_password(player, form.cleaned_data["password1"])
        players.record(request, player, _("Password set"))
        players.message_user(request, _("The password is set, and all tokens are revoked."))
        if player == request.user:
            player.refresh_from_db()
            update_session_auth_hash(request, player)
        return HttpResponseRedirect(players.way_back(request))
    context = {
        "title": _("Set a password"),
        "subtitle": player.username,
        "opts": players.opts,
        "original": player,
        "adminform": AdminForm(form, [(None, {"fields": list(form.fields)})], {}),  # type: ignore[arg-type]
    }
    context |= players.admin_site.each_context(request)
    return TemplateResponse(request, "admin/players/password.html", context)
