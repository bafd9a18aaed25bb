"""Watching a record: any player's ranked win."""

from uuid import UUID

from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import SECRET_DEAL, replay_response
from games.api.schemas import WinReplaySerializer
from games.clock import current_time
from games.contests.models import Contest
from games.models import Deal, secret_deals
from games.services.errors import SecretDealError
from games.services.history import ranked_win
from kosynka.http.problems import Code
from kosynka.http.views import operation
from kosynka.players.views import CallerView
from stats.api.statistics import PLAYER_PARAMETER, find_player


class WinReplayView(CallerView):
    permission_classes = [AllowAny]

    @operation(
        "get_win_replay",
        "Watch a player's ranked win",
        returns={200: WinReplaySerializer},
        problems=[Code.NOT_FOUND, *SECRET_DEAL],
        parameters=[PLAYER_PARAMETER],
        tag="statistics",
    )
    def get(self, request: Request, player: str, game_id: UUID) -> Response:
        """For anyone in the player's world, unless others are still competing on its deal."""
        game = ranked_win(find_player(player, self.caller.world), game_id)
        challenges = Contest.objects.filter(game=game).values("id")
        if Deal.objects.filter(secret_deals(current_time()), contest_id__in=challenges).exists():
            raise SecretDealError("contest_in_progress")
        return replay_response(
            self,
            game,
            draw=game.draw,
            undos=game.undos,
            hints=game.hints,
            elapsed_ms=game.elapsed_ms,
        )
