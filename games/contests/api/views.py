"""The routes of contests."""

import hashlib
from bisect import bisect_right
from functools import partial
from typing import Any
from uuid import UUID

from django.urls import reverse
from django.utils.http import parse_etags
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiExample, OpenApiParameter
from rest_framework.permissions import SAFE_METHODS, AllowAny, BasePermission
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import GameCode, dealt_response, replay_response
from games.api.schemas import GameSerializer, ReplaySerializer
from games.contests.api import requests
from games.contests.api.responses import (
    ContestSerializer,
    StandingsSerializer,
    contests_json,
    rows_json,
)
from games.contests.models import Contest
from games.contests.services import entry, lookup, terms
from games.contests.services.creation import create_challenge, create_contest
from games.contests.services.rulings import close_contest, set_struck
from games.contests.standings import fingerprint, standings
from games.limits import GameLimit
from kosynka.http.handlers import problem_for, register_code
from kosynka.http.limits.concurrency import expensive, one_at_a_time
from kosynka.http.paging import next_url, page, page_schema, read_cursor
from kosynka.http.problems import Code, ErrorCode, Problem
from kosynka.http.requests import parse_body, parse_query
from kosynka.http.views import operation
from kosynka.players.views import CallerView, IsPlayerOrApplication


class ContestCode(ErrorCode):
    CONTEST_NOT_OPEN = "contest_not_open", 409, _("The contest is not open")
    CONTEST_FULL = "contest_full", 409, _("The contest is full")
    CONTEST_STARTED = "contest_started", 409, _("The contest has started")


register_code(entry.ContestNotOpenError, ContestCode.CONTEST_NOT_OPEN)
register_code(entry.ContestFullError, ContestCode.CONTEST_FULL)
register_code(terms.ContestStartedError, ContestCode.CONTEST_STARTED)
register_code(lookup.ContestInProgressError, GameCode.CONTEST_IN_PROGRESS)


@problem_for.register
def _set_by_game(error: terms.SetByGameError) -> Problem:
    return Problem.invalid({name: [str(error)] for name in error.fields})


contest_operation = partial(
    operation, returns={200: ContestSerializer}, problems=[Code.NOT_FOUND], tag="contests"
)
_EXAMPLES = [
    OpenApiExample(name, body, request_only=True)
    for name, body in {
        "Three rounds": {"name": "Friday club", "rounds": 3},
        "Vegas": {"rounds": 5, "kind": "random", "scoring": "vegas", "rank_by": "score"},
        "A challenge": {"game": "0b9f6c1e-5a53-4c0e-9d55-3f1f0a8a2b77"},
    }.items()
]
_MANY_GAMES = 3000  # readers of larger standings count against the concurrency limit
_ETAG_HEADERS = [
    OpenApiParameter("If-None-Match", str, OpenApiParameter.HEADER, description="An earlier ETag."),
    OpenApiParameter("ETag", str, OpenApiParameter.HEADER, response=[200, 304]),
]


class ReadOnly(BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        return request.method in SAFE_METHODS


class BaseContestView(CallerView):
    permission_classes = [IsPlayerOrApplication]

    def as_json(self, *contests: Contest) -> list[dict[str, Any]]:
        return contests_json(contests, self.caller, self.request.build_absolute_uri("/"))


class ContestListView(BaseContestView):
    @contest_operation(
        "create_contest",
        "Make a contest or a challenge",
        body=requests.ContestRequest,
        examples=_EXAMPLES,
        returns={201: ContestSerializer, 200: ContestSerializer},
    )
    def post(self, request: Request) -> Response:
        """Shows no card. A repeated `request_id` or `game` returns the same contest with 200."""
        body = parse_body(request, requests.ContestRequest)
        if body.game:
            contest, is_new = create_challenge(self.caller, body.game, body.terms)
        else:
            contest, is_new = create_contest(self.caller, body.terms)
        return Response(
            self.as_json(contest)[0],
            status=201 if is_new else 200,
            headers={"Location": reverse("contest", args=[contest.id])},
        )

    @contest_operation(
        "list_contests",
        "List my contests",
        query=requests.ContestsQuery,
        returns={200: page_schema("ContestPage", ContestSerializer)},
    )
    def get(self, request: Request) -> Response:
        """The contests that the caller organised or entered, newest first."""
        query = parse_query(request, requests.ContestsQuery)
        contests = lookup.contests_of(self.caller, query.group, invited=query.invited)
        found = page(request, query, contests, ("-created_at", "id"), lambda each: each)
        return Response(found | {"results": self.as_json(*found["results"])})


class ContestView(BaseContestView):
    permission_classes = [IsPlayerOrApplication | ReadOnly]

    @contest_operation("get_contest", "Get a contest")
    def get(self, request: Request, id: UUID) -> Response:
        """For anyone in its world who has the id. Reading a contest does not enter it."""
        return Response(self.as_json(lookup.find_contest(self.caller.world, id))[0])

    @contest_operation(
        "change_contest",
        "Change a contest",
        body=requests.ContestChangesRequest,
        problems=[Code.NOT_FOUND, ContestCode.CONTEST_STARTED],
    )
    def patch(self, request: Request, id: UUID) -> Response:
        """For the organiser: `name` and `listed` until the close, the rest until the start."""
        body = parse_body(request, requests.ContestChangesRequest)
        contest = lookup.find_own_contest(self.caller, id)
        terms.change_contest(contest, body)
        return Response(self.as_json(contest)[0])

    @contest_operation(
        "cancel_contest",
        "Cancel a contest",
        returns={204: None},
        problems=[Code.NOT_FOUND, ContestCode.CONTEST_STARTED],
    )
    def delete(self, request: Request, id: UUID) -> Response:
        """For the organiser, while the contest has no entrant."""
        terms.cancel_contest(lookup.find_own_contest(self.caller, id))
        return Response(status=204)


class CloseView(BaseContestView):
    @contest_operation("close_contest", "Close a contest now")
    def post(self, request: Request, id: UUID) -> Response:
        """For the organiser. Games in play are abandoned. Repeating it changes nothing."""
        contest = lookup.find_own_contest(self.caller, id)
        close_contest(contest)
        return Response(self.as_json(contest)[0])


class StruckView(BaseContestView):
    @contest_operation("strike_entrant", "Strike an entrant out", returns={204: None})
    def put(self, request: Request, id: UUID, player_id: UUID) -> Response:
        """For the organiser. The entrant stays in the standings, last and with no rank."""
        set_struck(lookup.find_own_contest(self.caller, id), player_id, True)
        return Response(status=204)

    @contest_operation("restore_entrant", "Restore an entrant", returns={204: None})
    def delete(self, request: Request, id: UUID, player_id: UUID) -> Response:
        """For the organiser. Gives an entrant who was struck out their rank back."""
        set_struck(lookup.find_own_contest(self.caller, id), player_id, False)
        return Response(status=204)


class RoundView(CallerView):
    @contest_operation(
        "deal_round",
        "Play a round",
        body=requests.RoundRequest,
        returns={201: GameSerializer, 200: GameSerializer},
        problems=[Code.NOT_FOUND, ContestCode.CONTEST_NOT_OPEN, ContestCode.CONTEST_FULL],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """The player's only attempt starts at once. A repeat returns the same game with 200."""
        body = parse_body(request, requests.RoundRequest)
        contest = lookup.find_contest(self.caller.world, id)
        self.spend(GameLimit.DEALS)
        return dealt_response(*entry.deal_round(self.player, contest, body.round))


class ContestReplayView(CallerView):
    permission_classes = [AllowAny]

    @contest_operation(
        "get_contest_replay",
        "Get an entrant's line of play",
        returns={200: ReplaySerializer},
        problems=[Code.NOT_FOUND, GameCode.CONTEST_IN_PROGRESS],
    )
    def get(self, request: Request, id: UUID, game_id: UUID) -> Response:
        """For anyone in the contest's world, once it has closed."""
        contest = lookup.find_contest(self.caller.world, id)
        return replay_response(self, lookup.game_to_replay(contest, game_id))


class StandingsView(CallerView):
    # Many people poll the standings, so unchanged ones get a cheap 304.
    permission_classes = [AllowAny]

    @contest_operation(
        "get_standings",
        "Get a contest's standings",
        query=requests.StandingsQuery,
        returns={200: StandingsSerializer, 304: None},
        parameters=_ETAG_HEADERS,
    )
    def get(self, request: Request, id: UUID) -> Response:
        """Everyone who was dealt a round, best first."""
        query = parse_query(request, requests.StandingsQuery)
        contest, caller = lookup.find_contest(self.caller.world, id), self.caller
        state = (fingerprint(contest, caller.has_key), caller.id, query)
        etag = f'"{hashlib.sha256(repr(state).encode()).hexdigest()[:32]}"'
        # A proxy that compresses the answer makes its tag weak.
        if {etag, f"W/{etag}", "*"} & set(parse_etags(request.headers.get("If-None-Match", ""))):
            return Response(status=304, headers={"ETag": etag})
        is_large = contest.entrant_count * contest.rounds > _MANY_GAMES
        with (expensive if is_large else one_at_a_time)("standings"):
            return Response(self._page(contest, query), headers={"ETag": etag})

    def _page(self, contest: Contest, query: requests.StandingsQuery.Input) -> dict[str, Any]:
        scope, player = f"standings:{contest.id}", self.caller.player
        rows, limit, start = standings(contest), query.limit, 0
        mine = [at for at, row in enumerate(rows) if player and row.player_id == player.pk]
        if query.cursor:
            after = tuple(map(int, read_cursor(query.cursor, scope)))
            start = bisect_right(rows, after, key=lambda row: row.order)
        elif query.around and mine:
            start = max(0, min(mine[0] - limit // 2, len(rows) - limit))
        shown, has_more = rows[start : start + limit], start + limit < len(rows)
        results = rows_json(contest, [*shown, *[rows[at] for at in mine]], self.caller)
        return {
            "results": results[: len(shown)],
            "next": next_url(self.request, shown[-1].order, scope) if has_more else None,
            "total": len(rows),
            "me": results[-1] if mine else None,
        }
