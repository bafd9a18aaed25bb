"""Browsing any leaderboard, and exporting it."""

from datetime import UTC, datetime, time, timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from games.models import Draw, Game, Kind, Status
from kosynka.panel.forms import DayField, QueryForm
from kosynka.panel.permissions import may_see
from kosynka.players.models import Player
from stats import ranking
from stats.admin.exports import standings_csv
from stats.leaderboards import Leaderboard, Metric, Period

PAGE = 50
SEE_LEADERBOARDS = "stats.view_standing"


class BoardForm(QueryForm):
    metric = forms.ChoiceField(label=_("Leaderboard"), choices=Metric.choices)
    draw = forms.TypedChoiceField(label=_("Draw mode"), choices=Draw.choices, coerce=int)
    period = forms.ChoiceField(label=_("Period"), choices=Period.choices)
    date = DayField(label=_("A day in it"))
    clean_only = forms.BooleanField(label=_("No undo or hint"), required=False)
    player = forms.CharField(label=_("Around a player"), required=False, max_length=100)
    after = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean_player(self) -> Player | None:
        try:
            name = self.cleaned_data["player"]
            return Player.objects.get_by_natural_key(name) if name else None
        except Player.DoesNotExist:
            raise ValidationError(_("No player has that name.")) from None

    def clean_after(self) -> ranking.Position | None:
        try:
            text = self.cleaned_data["after"]
            return ranking.Position.from_text(text) if text else None
        except ValueError:
            raise ValidationError(_("That is not a page of this leaderboard.")) from None

    @property
    def board(self) -> Leaderboard:
        names = "metric", "draw", "period", "date", "clean_only"
        return Leaderboard.of(*(self.cleaned_data[name] for name in names))


def leaderboard_view(request: HttpRequest, export: bool = False) -> HttpResponseBase:
    today = timezone.now().date()
    form = BoardForm(request.GET, metric=Metric.WINS, draw=1, period=Period.ALL, date=today)
    context = admin.site.each_context(request) | {"title": _("Leaderboards"), "form": form}
    if form.is_valid():
        if export:
            return standings_csv(form.board)
        context |= _page(request, form)
    return TemplateResponse(request, "admin/stats/leaderboard.html", context)


def board_query(board: Leaderboard) -> str:
    query: dict[str, Any] = {"metric": board.metric, "draw": board.draw, "period": board.period}
    query |= {"date": board.start, "clean_only": board.clean and "on"}
    return urlencode({name: value for name, value in query.items() if value})


def _page(request: HttpRequest, form: BoardForm) -> dict[str, Any]:
    board, player, after = form.board, form.cleaned_data["player"], form.cleaned_data["after"]
    own = player and ranking.row_of(board, player)
    page = ranking.page_around(board, own, PAGE) if own else ranking.page(board, PAGE, after)
    return {
        "board": board,
        "query": board_query(board),
        "page": page,
        "rows": [(row, may_see(request, Game) and _games_behind(board, row)) for row in page.rows],
        "sought": player,
        "absent": player and not own,
        "at_top": not (own or after),
        "link_players": may_see(request, Player),
    }


def _games_behind(board: Leaderboard, row: ranking.Row) -> str:
    """The address of the wins that a row counts, or of the one game that made it."""
    query: dict[str, Any] = {
        "player__id__exact": row.player.id,
        "status__exact": Status.WON,
        "draw__exact": board.draw,
        "ranked": "yes",
        "ended_at__lt": row.achieved_at + timedelta(microseconds=1),
    }
    if board.period is Period.DAILY:
        query["kind__exact"] = Kind.DAILY
    if board.metric is not Metric.WINS:
        query["ended_at__gte"] = row.achieved_at
    elif board.start:
        query["ended_at__gte"] = datetime.combine(board.start, time.min, UTC)
    if board.clean:
        query |= {"undos": 0, "hints": 0}
    return f"{reverse('admin:games_game_changelist')}?{urlencode(query)}"
