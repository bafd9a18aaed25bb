"""The panel's pages for applications and their keys."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any
from uuid import NAMESPACE_OID, UUID, uuid4, uuid5

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Count, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import URLPattern
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from kosynka.panel.actions import AdminAction, confirmation, is_confirmed
from kosynka.panel.deletion import DeletionAdmin
from kosynka.panel.forms import ChangedFieldsForm
from kosynka.panel.lists import SWITCH
from kosynka.panel.permissions import may_see
from kosynka.panel.registry import Dependants
from kosynka.panel.templatetags.panel import flag, moment
from kosynka.players.applications.groups import group_sizes
from kosynka.players.applications.services import issue_key, revoke_key, set_disabled
from kosynka.players.deletion import delete_application
from kosynka.players.locking import advisory_lock
from kosynka.players.models import Application, ApplicationKey, Player, clean_origins
from kosynka.time_zones import zone_names

_LARGEST_GROUPS = 10


class OriginsField(forms.CharField):
    widget = forms.Textarea({"rows": 3, "placeholder": "https://portal.example"})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return clean_origins(super().clean(value).replace(",", " ").split())

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool((self.prepare_value(initial) or "").split() != (data or "").split())


class ApplicationForm(ChangedFieldsForm):
    origins = OriginsField(
        label=_("Origins"),
        required=False,
        help_text=_("The sites that may show the game in a frame, one on each line."),
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        required=False,
        initial="UTC",
        choices=lambda: [(name, name) for name in zone_names().values()],
        help_text=_("Its days turn at midnight there. After a change, run kosynka rebuild_stats."),
    )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name != self.instance.name and Application.objects.filter(name=name).exists():
            raise forms.ValidationError(_("Another application has that name."))
        return name

    def clean_time_zone(self) -> str:
        return str(self.cleaned_data["time_zone"] or self.instance.time_zone)


class ApplicationAdmin(DeletionAdmin):
    menu_order = 60
    list_filter = ("is_disabled",)
    lookups = {"is_disabled": SWITCH}
    ordering = ("name",)
    actions = ("disable", "enable", "delete_selected")
    row_actions = {
        "disable": AdminAction(_("Disable"), _("Application disabled")),
        "enable": AdminAction(_("Enable"), _("Application enabled")),
    }
    form = ApplicationForm
    change_form_template = "admin/players/application.html"
    readonly_fields = ("id", "state", "created", "embed_address")

    def get_queryset(self, request: HttpRequest) -> Any:
        players = Player.objects.filter(application=OuterRef("pk")).values("application")
        keys = ApplicationKey.objects.filter(application=OuterRef("pk"))
        used = keys.exclude(last_used_at=None).order_by("-last_used_at").values("last_used_at")
        rows = super().get_queryset(request)
        return rows.annotate(
            has_namesake=Application.objects.has_namesake(),
            player_count=Coalesce(Subquery(players.annotate(n=Count("*")).values("n")), 0),
            last_used_at=Subquery(used[:1]),
        )

    def get_list_display(self, request: HttpRequest) -> Any:
        return ["title", "state", "players", *self.added_columns(), "last_used", "created"]

    def get_fields(self, request: HttpRequest, obj: Application | None = None) -> Any:
        if obj is None:
            return ["name", "origins", "time_zone"]
        origins = "origins" if self.has_change_permission(request) else "origin_list"
        return ["name", origins, "time_zone", *self.readonly_fields]

    def get_readonly_fields(self, request: HttpRequest, obj: Application | None = None) -> Any:
        return [*self.readonly_fields, "origin_list"]

    @admin.display(description=_("name"), ordering="name")
    def title(self, application: Application) -> str:
        return format_html("<bdi>{}</bdi>", application)

    @admin.display(description=_("origins"))
    def origin_list(self, application: Application) -> str:
        return "\n".join(application.origins) or self.get_empty_value_display()

    @admin.display(description=_("status"), ordering="is_disabled")
    def state(self, application: Application) -> object:
        return flag(_("disabled")) if application.is_disabled else _("enabled")

    @admin.display(description=_("players"), ordering="player_count")
    def players(self, application: Any) -> object:
        return application.player_count

    @admin.display(description=_("last used"))
    def last_used(self, application: Any) -> str:
        uses = application.last_used_at, application.revoked_key_used_at
        return moment(max(filter(None, uses), default=None))

    @admin.display(description=_("created"), ordering="created_at")
    def created(self, application: Application) -> str:
        return moment(application.created_at)

    @admin.display(description=_("address to embed"))
    def embed_address(self, application: Application) -> str:
        return self.request.build_absolute_uri(f"/embed/{application.id}/")

    def render_change_form(self, request: HttpRequest, context: Any, **options: Any) -> Any:  # type: ignore[override]
        context["nonce"] = secrets.token_urlsafe(32)
        if application := options["obj"]:
            groups = group_sizes(application)
            context |= {
                "keys": application.keys.order_by("id"),
                "group_count": groups.count(),
                "groups": groups.order_by("-size", "group")[:_LARGEST_GROUPS],
                "link_players": may_see(request, Player),
            }
        return super().render_change_form(request, context, **options)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> Any:
        """A form that is sent twice makes one application, and shows its key both times."""
        if request.method != "POST" or not self.has_add_permission(request):
            return super().add_view(request, form_url, extra_context)
        with transaction.atomic():
            advisory_lock("new application")
            made = Application.everyone.filter(pk=_id_for_form(request)).first()
            if made is None:
                return super().add_view(request, form_url, extra_context)
            if not (made.deleted_at or made.revoked_keys):
                make_and_show_key(request, made)
            return self.response_add(request, made)

    def save_model(self, request: HttpRequest, obj: Application, form: Any, change: bool) -> None:
        if change:
            obj.save(update_fields=form.changed_data)
        else:
            obj.id = _id_for_form(request)
            obj.save(force_insert=True)
            make_and_show_key(request, obj)

    def response_change(self, request: HttpRequest, obj: Application) -> HttpResponse:
        """The button "Make a new key" submits the page's form, so that edits are saved too."""
        if "_new_key" in request.POST:
            return self.new_key(request, str(obj.pk))
        return super().response_change(request, obj)

    def response_add(
        self, request: HttpRequest, obj: Any, *others: Any, **named: Any
    ) -> HttpResponse:
        if self.has_view_permission(request):
            return HttpResponseRedirect(self.url("change", obj.pk))
        return super().response_add(request, obj, *others, **named)

    def get_urls(self) -> list[URLPattern]:
        return [
            self.admin_path("<object_id>/keys/", require_POST(self.new_key), "new_key"),
            self.admin_path("<object_id>/keys/<int:number>/revoke/", self.revoke, "revoke_key"),
            *super().get_urls(),
        ]

    def new_key(self, request: HttpRequest, object_id: str) -> HttpResponse:
        application = self.find(request, object_id, to_change=True)
        if make_and_show_key(request, application):
            self.record(request, application, _("Key made"), application.keys.latest("id"))
        return HttpResponseRedirect(self.return_url(request))

    def revoke(self, request: HttpRequest, object_id: str, number: int) -> HttpResponse:
        application, back = self.find(request, object_id, to_change=True), self.return_url(request)
        if not (key := application.keys.filter(id=number).first()):
            messages.warning(request, _("That key has been revoked already."))
        elif not is_confirmed(request):
            text = _("Whatever uses this key will be refused at once. It cannot be brought back.")
            return confirmation(request, _("Revoke a key"), [key], back, warning=text)
        else:
            revoke_key(key)
            self.record(request, application, _("Key revoked"), key)
            messages.success(request, f"{_('Key revoked')}: {key}")
        return HttpResponseRedirect(back)

    @admin.action(description=_("Disable selected applications"), permissions=["change"])
    def disable(self, request: HttpRequest, rows: Iterable[Application]) -> Any:
        return self.apply(request, "disable", rows, lambda row: set_disabled(row, True))

    @admin.action(description=_("Enable selected applications"), permissions=["change"])
    def enable(self, request: HttpRequest, rows: Iterable[Application]) -> Any:
        return self.apply(request, "enable", rows, lambda row: set_disabled(row, False))

    def get_buttons(self, row: Application) -> list[str]:
        return ["enable" if row.is_disabled else "disable"]

    def dependants(self, rows: Sequence[Any]) -> list[Dependants]:
        count = sum(row.player_count for row in rows)
        return [Dependants(_("players"), count, "players.delete_player"), *super().dependants(rows)]

    def remove(self, request: HttpRequest, row: Application) -> None:
        if not delete_application(row):
            rest = _("“%s” no longer works. It is large, so kosynka cleanup will erase the rest.")
            self.message_user(request, rest % row, messages.WARNING)


def _id_for_form(request: HttpRequest) -> UUID:
    """The same for a double tap, but not for a form that is sent again with another name."""
    nonce, name = request.POST.get("_nonce"), request.POST.get("name")
    return uuid5(NAMESPACE_OID, f"{request.user.pk} {nonce} {name}") if nonce else uuid4()


def make_and_show_key(request: HttpRequest, application: Application) -> bool:
    """Returns False if the same form has made this key already, as after a double tap."""
    key, is_new = issue_key(application, request.POST.get("_nonce", ""))
    # A message is shown once, and travels in a cookie, so the key never reaches the database.
    list(messages.get_messages(request))  # drop the first tap's message, so that one key is shown
    text = _("Copy the new key now. It will not be shown again.")
    messages.warning(request, format_html('{} <code id="new-key">{}</code>', text, key))
    return is_new
