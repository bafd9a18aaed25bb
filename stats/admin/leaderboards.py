"""Browsing any leaderboard, and exporting it."""

from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from games.admin.filters import PASS_LIMITS, UNLIMITED, passes_of
from games.models import Draw, Game, Kind, Passes, Status
from kosynka.panel.forms import DayField, QueryForm
from kosynka.panel.permissions import may_see
from kosynka.panel.spreadsheets import csv_response
from kosynka.players import usernames
from kosynka.players.admin.worlds import PUBLIC, in_world, offer_worlds, world_of
from kosynka.players.models import Player
from stats.leaderboards import Leaderboard, Period
from stats.metrics import RECORD_METRICS, Metric
from stats.ranking import Ranking, Row, SortKey

PAGE = 50
SEE_LEADERBOARDS = "stats.view_standing"


class LeaderboardForm(QueryForm):
    world = forms.ChoiceField(label=_("World"))
    metric = forms.ChoiceField(label=_("Leaderboard"), choices=Metric.choices)
    draw = forms.TypedChoiceField(label=_("Draw mode"), choices=Draw.choices, coerce=int)
    passes = forms.ChoiceField(label=_("Passes"), choices=PASS_LIMITS)
    period = forms.ChoiceField(label=_("Period"), choices=Period.choices)
    date = DayField(label=_("A day in it"), required=False)  # if blank, the world's today
    clean_only = forms.BooleanField(label=_("No undo or hint"), required=False)
    player = forms.CharField(label=_("Around a player"), required=False, max_length=128)
    after = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, query: QueryDict) -> None:
        defaults = {"metric": Metric.WINS, "draw": 1, "passes": UNLIMITED, "period": Period.ALL}
        super().__init__(query, world=PUBLIC, **defaults)
        offer_worlds(self)

    def clean_player(self) -> Player | None:
        if not (name := self.cleaned_data["player"]):
            return None
        players = Player.objects.filter(in_world(self.cleaned_data.get("world")))
        exact = players.filter(Q(username_key=usernames.key_of(name)) | Q(external_id=name))
        found = exact[:1] or players.filter(search_key=usernames.search_key_of(name))[:2]
        if len(found) > 1:
            raise ValidationError(_("Several players have that name. Give an external id."))
        if not found:
            raise ValidationError(_("No player has that name."))
        return found[0]

    def clean_after(self) -> SortKey | None:
        try:
            text = self.cleaned_data["after"]
            return SortKey.from_text(text) if text else None
        except ValueError:
            raise ValidationError(_("That is not a page of this leaderboard.")) from None

    def clean(self) -> None:
        if self.errors:
            return
        periods = self.leaderboard.metric.formula.periods
        if self.leaderboard.period not in periods:
            names = ", ".join(str(Period(each).label) for each in periods)
            raise ValidationError(_("This leaderboard's periods are: %s.") % names)

    @property
    def leaderboard(self) -> Leaderboard:
        names, chosen = ("metric", "draw", "period", "date", "clean_only"), self.cleaned_data
        metric, draw, period, day, clean = (chosen[name] for name in names)
        passes, world = passes_of(chosen["passes"]), world_of(chosen["world"])
        return Leaderboard.of(metric, draw, period, day, clean, passes, world)


def leaderboard_view(request: HttpRequest, export: bool = False) -> HttpResponseBase:
    form = LeaderboardForm(request.GET)
    context = admin.site.each_context(request) | {"title": _("Leaderboards"), "form": form}
    if form.is_valid():
        if export:
            return _csv(form.leaderboard)
        context |= _page(request, form)
    return TemplateResponse(request, "admin/stats/leaderboard.html", context)


def leaderboard_query(leaderboard: Leaderboard) -> str:
    metric, draw, period, start, clean, passes, world = leaderboard
    query: dict[str, Any] = {"metric": metric, "draw": draw, "period": period, "date": start}
    query |= {"clean_only": clean and "on", "passes": passes, "world": world}
    return urlencode({name: value for name, value in query.items() if value})


def _page(request: HttpRequest, form: LeaderboardForm) -> dict[str, Any]:
    player, after = form.cleaned_data["player"], form.cleaned_data["after"]
    leaderboard = form.leaderboard
    ranking, (starts_at, _ends_at) = Ranking(leaderboard), leaderboard.bounds()
    own = player and ranking.row_of(player)
    page = ranking.page_around(own, PAGE) if own else ranking.page(PAGE, after)
    return {
        "leaderboard": leaderboard,
        "rules": [
            Draw(leaderboard.draw).label,
            *([Passes(leaderboard.passes).label] if leaderboard.passes else []),
        ],
        "query": leaderboard_query(leaderboard),
        "page": page,
        "rows": [
            (row, may_see(request, Game) and _games_url(leaderboard, row, starts_at))
            for row in page.rows
        ],
        "sought": player,
        "absent": player and not own,
        "at_top": not (own or after),
    }


def _csv(leaderboard: Leaderboard) -> HttpResponseBase:
    metric, draw, period, start, clean, passes, world = leaderboard
    rules = f"draw{draw}", passes and f"passes{passes}"
    parts = metric, *rules, period, start, clean and "clean", world
    value = f"{metric}_ms" if metric.formula.is_duration else metric.value
    header = ["rank", "player_id", "username", "guest", value, "achieved_at", "display_name"]
    header += ["external_id", *metric.formula.details]
    name = "-".join(str(part) for part in parts if part)
    return csv_response(name, header, map(_csv_cells, Ranking(leaderboard).rows()))


def _csv_cells(row: Row) -> list[object]:
    player = row.player
    cells = [row.rank, player.id, player.username, player.is_guest, row.value, row.achieved_at]
    return [*cells, player.display_name, player.external_id, *row.details.values()]


def _games_url(leaderboard: Leaderboard, row: Row, starts_at: datetime | None) -> str:
    """The URL of the games list, filtered to the games that make up this row's value."""
    query: dict[str, Any] = {
        "player__id__exact": row.player.id,
        "draw__exact": leaderboard.draw,
        "passes": leaderboard.passes or UNLIMITED,
        "ended_at__lt": row.achieved_at + timedelta(microseconds=1),
    }
    if games_filter := leaderboard.metric.formula.games_filter:
        query |= games_filter
    else:
        query |= {"status__exact": Status.WON, "ranked": "yes"}
        query |= {"undos": 0, "hints": 0} if leaderboard.clean else {}
    if leaderboard.period is Period.DAILY:
        query["kind__exact"] = Kind.DAILY
    if leaderboard.metric in RECORD_METRICS:
        query["ended_at__gte"] = row.achieved_at
    elif starts_at:
        query["ended_at__gte"] = starts_at
    return f"{reverse('admin:games_game_changelist')}?{urlencode(query)}"
