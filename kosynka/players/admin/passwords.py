"""The panel's password pages: an operator sets a player's, or changes their own."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.forms import AdminPasswordChangeForm
from django.contrib.admin.helpers import AdminForm
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import SetPasswordMixin
from django.contrib.auth.views import PasswordChangeView
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from kosynka.panel.actions import ActionAdmin
from kosynka.players.models import Player
from kosynka.players.passwords import try_password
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
        set_password(player, form.cleaned_data["password1"], is_reset=True)
        players.record(request, player, _("Password set"))
        players.message_user(request, _("The password is set, and all tokens are revoked."))
        if player == request.user:
            player.refresh_from_db()
            update_session_auth_hash(request, player)
        return HttpResponseRedirect(players.return_url(request))
    context = {
        "title": _("Set a password"),
        "subtitle": player.username,
        "opts": players.opts,
        "original": player,
        "adminform": AdminForm(form, [(None, {"fields": list(form.fields)})], {}),  # type: ignore[arg-type]
    }
    context |= players.admin_site.each_context(request)
    return TemplateResponse(request, "admin/players/password.html", context)


class OwnPasswordForm(AdminPasswordChangeForm):
    """Like `me/password/`, it limits wrong guesses and revokes tokens."""

    user: Player

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(**options)
        self.request = request

    def clean_old_password(self) -> str:
        old: str = self.cleaned_data["old_password"]
        check = partial(self.user.check_password, old)
        if not try_password(self.request, self.user.username, check):
            raise ValidationError(self.error_messages["password_incorrect"])
        return old

    def save(self, commit: bool = True) -> Player:
        set_password(self.user, self.cleaned_data["new_password1"])
        self.user.refresh_from_db()  # the session is signed with the new hash
        return self.user


class OwnPasswordView(PasswordChangeView):
    form_class = OwnPasswordForm
    success_url = reverse_lazy("admin:password_change_done")

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}


def own_password_view(request: HttpRequest) -> HttpResponseBase:
    return OwnPasswordView.as_view(extra_context=admin.site.each_context(request))(request)
