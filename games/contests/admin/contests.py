"""A contest's page, and what an operator does to contests."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, StreamingHttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.contests.admin.contest_list import ContestList
from games.contests.admin.standings import lines_of, standings_csv
from games.contests.admin.terms import TermsForm
from games.contests.models import Contest, ContestStatus
from games.contests.services.changes import cancel_contest, why_not_cancel
from games.contests.services.rulings import close_contest, close_if_due, set_struck
from games.contests.standings import standings
from games.models import Game
from kosynka.panel.actions import AdminAction, unless_gone
from kosynka.panel.permissions import may_see
from kosynka.players.models import Player

PAGE = 50
_CLOSING = _("Games in play will be abandoned, and the cards shown. It cannot be opened again.")


class ContestAdmin(ContestList):
    menu_order = 40
    actions = ("close", "delete_selected")
    row_actions = {"close": AdminAction(_("Close now"), _("Closed early"), lambda rows: _CLOSING)}
    change_form_template = "admin/contests/contest.html"
    fields = readonly_fields = (
        *("state", "made_by", "world", "open_to", "starts", "ends", "rounds", "rank_by"),
        *("draw", "pass_limit", "scoring", "deal_kind", "undo", "hints", "pause"),
        *("is_challenge", "listed"),
    )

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
