"""`me/stats/` and `players/{player}/stats/`."""

from uuid import UUID

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from kosynka.http.problems import Code, Problem
from kosynka.http.views import operation
from kosynka.players import usernames
from kosynka.players.models import Player
from kosynka.players.views import CallerView
from stats.api.figures import StatisticsSerializer, statistics_json

PLAYER_PARAMETER = OpenApiParameter(
    "player", str, OpenApiParameter.PATH, description="A username or an id."
)


class MyStatisticsView(CallerView):
    @operation(
        "get_my_stats", "Get my statistics", returns={200: StatisticsSerializer}, tag="statistics"
    )
    def get(self, request: Request) -> Response:
        """Every game that was started and has ended counts once, ranked or not."""
        return Response(statistics_json(self.player, self.caller))


class PlayerStatisticsView(CallerView):
    permission_classes = [AllowAny]

    @operation(
        "get_player_stats",
        "Get any player's statistics",
        returns={200: StatisticsSerializer},
        problems=[Code.NOT_FOUND],
        tag="statistics",
        parameters=[PLAYER_PARAMETER],
    )
    def get(self, request: Request, player: str) -> Response:
        """Needs no token for a public player. An application's players are seen only within it."""
        return Response(statistics_json(find_player(player, self.caller.world), self.caller))


def find_player(name: str, world: UUID | None) -> Player:
    players = Player.objects.filter(application=world)
    try:
        found = players.filter(id=UUID(name)).first()  # no username is as long as a UUID
    except ValueError:
        key = usernames.key_of(name)
        found = players.filter(username_key=key).first() if "\0" not in key else None
    if found is None:
        raise Problem(Code.NOT_FOUND, _("No player has that username or id."))
    return found
