"""The permissions that mean something in the panel. Only superusers hand them out."""

from typing import Any, cast

from django import forms
from django.contrib.admin.widgets import FilteredSelectMultiple
from django.contrib.auth.models import Permission
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from kosynka.players.models import Player

MEANINGS = {
    "view_player": _("Players: see"),
    "add_player": _("Players: add"),
    "change_player": _("Players: rename, ban, sign out, set a password"),
    "delete_player": _("Players: delete"),
    "view_game": _("Games: see and export"),
    "watch_daily": _("Games: see the cards of today's daily deal"),
    "change_game": _("Games: disqualify and restore"),
    "delete_game": _("Games: delete"),
    "view_standing": _("Leaderboards: see and export"),
    "view_logentry": _("History: see what every operator did"),
}


class RowsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError:  # SQLite's driver, given an id of over 64 bits
            raise forms.ValidationError(_("That selection cannot be read.")) from None


class PermissionsField(RowsField):
    def __init__(self) -> None:
        super().__init__(
            Permission.objects.filter(codename__in=MEANINGS),
            label=_("Permissions"),
            required=False,
            widget=FilteredSelectMultiple(_("permissions"), is_stacked=False),
        )

    def label_from_instance(self, obj: Any) -> str:
        return str(MEANINGS[obj.codename])


def operator(request: HttpRequest) -> Player:
    return cast(Player, request.user)


def may_see_players(request: HttpRequest) -> bool:
    return _has_any(request, "players.view_player", "players.change_player")


def may_see_games(request: HttpRequest) -> bool:
    return _has_any(request, "games.view_game", "games.change_game")


def may_see_leaderboards(request: HttpRequest) -> bool:
    return _has_any(request, "stats.view_standing")


def may_manage(request: HttpRequest, player: Player) -> bool:
    """Whoever could set another operator's password would have that operator's permissions."""
    return operator(request).is_superuser or not (player.is_staff or player.is_superuser)


def _has_any(request: HttpRequest, *permissions: str) -> bool:
    return any(map(operator(request).has_perm, permissions))
