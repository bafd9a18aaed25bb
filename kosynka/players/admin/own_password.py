"""An operator's "Change password", held to the rules of `me/password/`."""

from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminPasswordChangeForm
from django.contrib.auth.views import PasswordChangeView
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse_lazy

from kosynka.http.limits.passwords import try_password
from kosynka.players.models import Player
from kosynka.players.services import set_password


class OwnPasswordForm(AdminPasswordChangeForm):
    user: Player

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(**options)
        self.request = request

    def clean_old_password(self) -> str:
        old: str = self.cleaned_data["old_password"]
        check = partial(self.user.check_password, old)
        if not try_password(self.request, self.user.username_key, check):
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
