"""Making contests, finding them, and the organiser's rulings."""

from functools import partial
from typing import Any
from uuid import UUID

from django.urls import reverse
from drf_spectacular.utils import OpenApiExample
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import GameProblems
from games.contests.api import requests
from games.contests.api.responses import contests_json
from games.contests.api.schemas import ContestSerializer
from games.contests.models import Contest
from games.contests.services.creation import create_challenge, create_contest
from games.contests.services.lookup import check_organiser, contests_of, find_contest
from games.contests.services.rulings import close_contest, set_struck
from kosynka.http.paging import page, page_schema
from kosynka.http.problems import Code
from kosynka.http.views import operation
from kosynka.players.views import CallerView, OrganiserView, WorldView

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


class ContestsView(GameProblems, CallerView):
    def shown(self, *contests: Contest) -> list[dict[str, Any]]:
        return contests_json(contests, self.caller, self.request.build_absolute_uri("/"))

    def own_contest(self, contest_id: UUID) -> Contest:
        contest = find_contest(self.caller.world, contest_id)
        check_organiser(self.caller, contest)
        return contest


class ContestListView(ContestsView, OrganiserView):
    @contest_operation(
        "create_contest",
        "Make a contest or a challenge",
        body=requests.ContestRequest,
        examples=_EXAMPLES,
        returns={201: ContestSerializer, 200: ContestSerializer},
    )
    def post(self, request: Request) -> Response:
        """Shows no card. A repeated `request_id` or `game` gives that contest with 200."""
        if game_id := self.body.pop("game", None):
            contest, is_new = create_challenge(self.caller, game_id, **self.body)
        else:
            contest, is_new = create_contest(self.caller, **self.body)
        return Response(
            self.shown(contest)[0],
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
        """Those that the caller organised or entered, newest first."""
        contests = contests_of(self.caller, self.query.get("group"))
        found = page(request, self.query, contests, ("-created_at", "id"), lambda each: each)
        return Response(found | {"results": self.shown(*found["results"])})


class ContestView(ContestsView, WorldView):
    @contest_operation("get_contest", "Get a contest")
    def get(self, request: Request, id: UUID) -> Response:
        """For anyone in its world who has the id. Reading it enters nobody."""
        return Response(self.shown(find_contest(self.caller.world, id))[0])


class CloseView(ContestsView, OrganiserView):
    @contest_operation("close_contest", "Close a contest now")
    def post(self, request: Request, id: UUID) -> Response:
        """For the organiser. Games in play are abandoned. Harmless when repeated."""
        contest = self.own_contest(id)
        close_contest(contest)
        return Response(self.shown(contest)[0])


class StruckView(ContestsView, OrganiserView):
    @contest_operation("strike_entrant", "Strike an entrant out", returns={204: None})
    def put(self, request: Request, id: UUID, player_id: UUID) -> Response:
        """For the organiser. The row stays in the standings, last, with no rank."""
        set_struck(self.own_contest(id), player_id, True)
        return Response(status=204)

    @contest_operation("restore_entrant", "Restore an entrant", returns={204: None})
    def delete(self, request: Request, id: UUID, player_id: UUID) -> Response:
        """For the organiser."""
        set_struck(self.own_contest(id), player_id, False)
        return Response(status=204)
