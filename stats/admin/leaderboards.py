"""Browsing any leaderboard, and exporting it."""

from datetime import UTC, datetime, time, timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from games.admin.filters import PASS_LIMITS, UNLIMITED, passes_of
from games.models import Draw, Game, Kind, Passes, ScoringChoice, Status
from kosynka.panel.forms import DayField, QueryForm
from kosynka.panel.permissions import may_see
from kosynka.players import usernames
from kosynka.players.admin.worlds import PUBLIC, in_world, offer_worlds, world_of
from kosynka.players.models import Player
from stats.admin.exports import standings_csv
from stats.leaderboards import Leaderboard, Period
from stats.metrics import Metric
from stats.ranking import Position, Ranking, Row

PAGE = 50
SEE_LEADERBOARDS = "stats.view_standing"


class BoardForm(QueryForm):
    world = forms.ChoiceField(label=_("World"))
    metric = forms.ChoiceField(label=_("Leaderboard"), choices=Metric.choices)
    draw = forms.TypedChoiceField(label=_("Draw mode"), choices=Draw.choices, coerce=int)
    passes = forms.ChoiceField(label=_("Passes"), choices=PASS_LIMITS)
    period = forms.ChoiceField(label=_("Period"), choices=Period.choices)
    date = DayField(label=_("A day in it"))
    clean_only = forms.BooleanField(label=_("No undo or hint"), required=False)
    player = forms.CharField(label=_("Around a player"), required=False, max_length=128)
    after = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, query: QueryDict) -> None:
        usual = {"metric": Metric.WINS, "draw": 1, "passes": UNLIMITED, "period": Period.ALL}
        super().__init__(query, world=PUBLIC, date=timezone.now().date(), **usual)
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

    def clean_after(self) -> Position | None:
        try:
            text = self.cleaned_data["after"]
            return Position.from_text(text) if text else None
        except ValueError:
            raise ValidationError(_("That is not a page of this leaderboard.")) from None

    @property
    def board(self) -> Leaderboard:
        names, chosen = ("metric", "draw", "period", "date", "clean_only"), self.cleaned_data
        metric, draw, period, day, clean = (chosen[name] for name in names)
        passes, world = passes_of(chosen["passes"]), world_of(chosen["world"])
        return Leaderboard.of(metric, draw, period, day, clean, passes, world)


def leaderboard_view(request: HttpRequest, export: bool = False) -> HttpResponseBase:
    form = BoardForm(request.GET)
    context = admin.site.each_context(request) | {"title": _("Leaderboards"), "form": form}
    if form.is_valid():
        if export:
            return standings_csv(form.board)
        context |= _page(request, form)
    return TemplateResponse(request, "admin/stats/leaderboard.html", context)


def board_query(board: Leaderboard) -> str:
    query: dict[str, Any] = {"metric": board.metric, "draw": board.draw, "period": board.period}
    query |= {"date": board.start, "clean_only": board.clean and "on"}
    query |= {"passes": board.passes, "world": board.world}
    return urlencode({name: value for name, value in query.items() if value})


def _page(request: HttpRequest, form: BoardForm) -> dict[str, Any]:
    board, player, after = form.board, form.cleaned_data["player"], form.cleaned_data["after"]
    own = player and Ranking(board).row_of(player)
    page = Ranking(board).page_around(own, PAGE) if own else Ranking(board).page(PAGE, after)
    return {
        "board": board,
        "rules": [Draw(board.draw).label, *([Passes(board.passes).label] if board.passes else [])],
        "query": board_query(board),
        "page": page,
        "rows": [(row, may_see(request, Game) and _games_behind(board, row)) for row in page.rows],
        "sought": player,
        "absent": player and not own,
        "at_top": not (own or after),
    }


def _games_behind(board: Leaderboard, row: Row) -> str:
    """The address of the games that a row sums, or of the one that made it."""
    query: dict[str, Any] = {
        "player__id__exact": row.player.id,
        "draw__exact": board.draw,
        "passes": board.passes or UNLIMITED,
        "ended_at__lt": row.achieved_at + timedelta(microseconds=1),
    }
    if board.metric is Metric.BANK:  # lost games count, and so do those that lost their rank
        query |= {"scoring__exact": ScoringChoice.VEGAS, "kind__exact": Kind.RANDOM}
        query |= {"is_practice": 0, "is_contest": 0}
    else:
        query |= {"status__exact": Status.WON, "ranked": "yes"}
        query |= {"undos": 0, "hints": 0} if board.clean else {}
    if board.period is Period.DAILY:
        query["kind__exact"] = Kind.DAILY
    if board.metric not in (Metric.WINS, Metric.BANK):
        query["ended_at__gte"] = row.achieved_at
    elif board.start:
        query["ended_at__gte"] = datetime.combine(board.start, time.min, UTC)
    return f"{reverse('admin:games_game_changelist')}?{urlencode(query)}"
