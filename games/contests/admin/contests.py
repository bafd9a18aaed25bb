"""The list of contests, a contest's page, and what an operator does to contests."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, StreamingHttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.contests.admin.standings import lines_of, standings_csv
from games.contests.models import Contest, ContestStatus
from games.contests.services.rulings import close_contest, close_if_due, set_struck
from games.contests.services.terms import (
    ChangeableTerms,
    cancel_contest,
    change_contest,
    why_not_cancel,
)
from games.contests.standings import standings
from games.models import Game, ScoringChoice
from kosynka.errors import ServiceError
from kosynka.http.requests import display_text_fault
from kosynka.panel.actions import AdminAction, unless_gone
from kosynka.panel.deletion import DeletionAdmin
from kosynka.panel.lists import SWITCH, DateRangeFilter, contains, date_lookups
from kosynka.panel.permissions import may_see
from kosynka.panel.templatetags.panel import link_to, moment
from kosynka.players.admin.players import as_id, matching
from kosynka.players.admin.worlds import WORLD_LOOKUP, WorldFilter, has_applications, world_link
from kosynka.players.models import Player

PAGE = 50
_CLOSING = _("Games in play will be abandoned, and the cards shown. It cannot be opened again.")
_TIME_INPUT = forms.DateTimeInput({"type": "datetime-local", "step": 1}, "%Y-%m-%dT%H:%M:%S")


class StatusFilter(admin.SimpleListFilter):
    title, parameter_name = _("status"), "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return ContestStatus.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[Contest]) -> QuerySet[Contest]:
        now = timezone.now()
        closed, started = Q(is_closed=True) | Q(ends_at__lte=now), Q(starts_at__lte=now)
        by_status: dict[str | None, Q] = {
            None: Q(),
            ContestStatus.UPCOMING: ~closed & ~started,
            ContestStatus.OPEN: ~closed & started,
            ContestStatus.CLOSED: closed,
        }
        return queryset.filter(by_status[self.value()])


class TermsForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Contest
        fields = ("name", "starts_at", "ends_at", "undo", "hints", "pause")
        labels = {"starts_at": _("starts (UTC)"), "ends_at": _("ends (UTC)")}
        widgets = {"starts_at": _TIME_INPUT, "ends_at": _TIME_INPUT}

    def __init__(self, contest: Contest, data: Any = None) -> None:
        super().__init__(data, instance=contest)
        # The page sends back what it showed, so that an old page undoes nobody's later change.
        for field in self.fields.values():
            field.show_hidden_initial = True
        if data is None:
            has_all_fields = contest.status(timezone.now()) is ContestStatus.UPCOMING
        else:  # the contest may have started since, and then saving says so
            has_all_fields = "starts_at" in data
        if not has_all_fields:
            self.fields = {"name": self.fields["name"]}

    def clean_name(self) -> str:
        name = str(self.cleaned_data["name"])
        if fault := display_text_fault(name):
            raise forms.ValidationError(fault)
        return name

    def apply(self) -> bool:
        """Returns False if the changes were refused, and `errors` then says why."""
        changes = ChangeableTerms(**{name: self.cleaned_data[name] for name in self.changed_data})
        try:
            change_contest(self.instance, changes)
        except ServiceError as error:
            self.add_error(getattr(error, "field", None), str(error))
        return not self.errors


class ContestAdmin(DeletionAdmin):
    list_filter = (
        *(WorldFilter, StatusFilter, "is_challenge", "listed", "scoring"),
        ("created_at", DateRangeFilter),
    )
    lookups = {
        **WORLD_LOOKUP,
        "status": forms.ChoiceField(choices=ContestStatus.choices),
        "is_challenge": SWITCH,
        "listed": SWITCH,
        "scoring": forms.ChoiceField(choices=ScoringChoice.choices),
        **date_lookups("created_at"),
    }
    list_select_related = ("organiser", "application")
    ordering = ("-created_at",)
    search_fields = ("name",)
    search_help_text = _("Any part of its name or its organiser's, or an id.")

    menu_order = 40
    actions = ("close", "delete_selected")
    row_actions = {"close": AdminAction(_("Close now"), _("Closed early"), lambda rows: _CLOSING)}
    change_form_template = "admin/contests/contest.html"
    fields = readonly_fields = (
        *("state", "made_by", "world", "open_to", "starts", "ends", "rounds", "rank_by"),
        *("draw", "pass_limit", "scoring", "deal_kind", "undo", "hints", "pause"),
        *("is_challenge", "listed"),
    )

    def get_list_display(self, request: HttpRequest) -> Any:
        world = ["world"] if has_applications() else []
        return ["title", "state", "made_by", "rounds", "entrant_count", "starts", "ends", *world]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Contest], search_term: str
    ) -> tuple[QuerySet[Contest], bool]:
        if not search_term:
            return queryset, False
        organised = Q(organiser__in=matching(Player.objects.all(), search_term))
        named = Q(id=key) if (key := as_id(search_term)) else contains("name", search_term)
        return queryset.filter(named | organised), False

    @admin.display(description=_("name"))
    def title(self, contest: Contest) -> str:
        return format_html("<bdi>{}</bdi>", contest)

    @admin.display(description=_("status"))
    def state(self, contest: Contest) -> object:
        return contest.status(timezone.now()).label

    @admin.display(description=_("organiser"))
    def made_by(self, contest: Contest) -> object:
        if contest.by_application:
            return _("application")
        if contest.organiser is None or contest.organiser.deleted_at:
            return _("deleted player")
        return link_to(self.request, contest.organiser)

    @admin.display(description=_("starts"), ordering="starts_at")
    def starts(self, contest: Contest) -> str:
        return moment(contest.starts_at)

    @admin.display(description=_("ends"), ordering="ends_at")
    def ends(self, contest: Contest) -> str:
        return moment(contest.ends_at)

    @admin.display(description=_("world"))
    def world(self, contest: Contest) -> str:
        return world_link(self.request, contest.application)

    @admin.display(description=_("open to"))
    def open_to(self, contest: Contest) -> object:
        if contest.players is not None:
            return _("named players: %d") % len(contest.players)
        return f"{_('group')} {contest.group}" if contest.group else _("anyone with the link")

    @admin.display(description=_("passes"))
    def pass_limit(self, contest: Contest) -> object:
        return contest.passes or "∞"

    @admin.display(description=_("kind"))
    def deal_kind(self, contest: Contest) -> str:
        parts = contest.get_kind_display(), contest.get_difficulty_display()
        return ", ".join(str(part) for part in parts if part)

    def render_change_form(self, request: HttpRequest, context: Any, **options: Any) -> Any:  # type: ignore[override]
        contest = options["obj"]
        close_if_due(contest)
        page = Paginator(standings(contest), PAGE).get_page(request.GET.get("page"))
        context |= {
            "page": page,
            "lines": lines_of(contest, list(page)),
            "round_numbers": range(1, contest.rounds + 1),
            "may_strike": self.has_change_permission(request),
            "may_edit": self.has_change_permission(request) and not contest.is_closed,
            "may_cancel": self.has_delete_permission(request) and not contest.entrant_count,
            "link_games": may_see(request, Game),
        }
        return super().render_change_form(request, context, **options)

    def get_urls(self) -> list[URLPattern]:
        strike = require_POST(self.strike_view)
        return [
            self.admin_path("<object_id>/terms/", self.terms_view, "terms"),
            self.admin_path("<object_id>/export/", self.export_view, "export"),
            self.admin_path("<object_id>/struck/<uuid:player_id>/<int:struck>/", strike, "strike"),
            *super().get_urls(),
        ]

    def terms_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        contest = self.find(request, object_id, to_change=True)
        form = TermsForm(contest, request.POST if request.method == "POST" else None)
        title, back = _("Change %s") % contest, self.url("change", contest.pk)
        if form.is_valid() and form.apply():
            changes = self.construct_change_message(request, form, [])  # type: ignore[arg-type]
            self.log_change(request, contest, changes)
            self.message_user(request, _("The contest has been saved."), messages.SUCCESS)
            return HttpResponseRedirect(back)
        context = self.admin_site.each_context(request) | {"title": title, "form": form}
        return TemplateResponse(request, "admin/contests/terms.html", context | {"back": back})

    def export_view(self, request: HttpRequest, object_id: str) -> StreamingHttpResponse:
        close_if_due(contest := self.find(request, object_id))
        return standings_csv(contest)

    def strike_view(
        self, request: HttpRequest, object_id: str, player_id: UUID, struck: int
    ) -> HttpResponse:
        contest = self.find(request, object_id, to_change=True)
        player = Player.objects.filter(id=player_id).first()
        note = _("Struck out") if struck else _("Entrant restored")
        with transaction.atomic():
            changed = unless_gone(lambda row: set_struck(row, player_id, bool(struck)), contest)
            if changed:
                self.record(request, contest, note, player)
        if changed:
            self.message_user(request, f"{note}: {player}.", messages.SUCCESS)
        else:
            self.message_user(request, _("Needed no change: %d.") % 1, messages.WARNING)
        return HttpResponseRedirect(self.return_url(request))

    @admin.action(description=_("Close selected contests"), permissions=["change"])
    def close(self, request: HttpRequest, contests: Iterable[Contest]) -> Any:
        return self.apply(request, "close", contests, close_contest)

    def get_buttons(self, row: Contest) -> list[str]:
        return [] if row.status(timezone.now()) is ContestStatus.CLOSED else ["close"]

    def has_change_permission(self, request: HttpRequest, obj: Contest | None = None) -> bool:
        """Django's own form stays read-only: changes go through `change_contest`."""
        return obj is None and super().has_change_permission(request)

    def has_add_permission(self, request: HttpRequest, obj: Contest | None = None) -> bool:
        return False

    def why_kept(self, row: Contest) -> object:
        return why_not_cancel(row)

    def remove(self, request: HttpRequest, row: Contest) -> None:
        cancel_contest(row)
