"""An application's key disqualifies and restores the games of its world, as an operator does."""

from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from rest_framework.request import Request
from rest_framework.response import Response

from games.models import Game
from games.services.ending import set_disqualified
from games.services.errors import NoSuchGameError
from kosynka.http.problems import Code
from kosynka.http.views import operation
from kosynka.panel.history import log_change_by_key
from kosynka.players.errors import AccountDeletedError
from kosynka.players.views import CallerView, IsApplication

ruling_operation = partial(
    operation,
    tag="applications",
    returns={204: None},
    problems=[Code.NOT_FOUND],
)


class DisqualifiedView(CallerView):
    permission_classes = [IsApplication]
    takes_acting_player = False

    @ruling_operation("disqualify_game", "Disqualify a game")
    def put(self, request: Request, id: UUID) -> Response:
        """Unranks the game, ended or not. It stays in its player's own statistics."""
        return self._rule(id, disqualified=True)

    @ruling_operation("restore_game", "Restore a disqualified game")
    def delete(self, request: Request, id: UUID) -> Response:
        """A game that is also unranked for another reason stays unranked."""
        return self._rule(id, disqualified=False)

    def _rule(self, game_id: UUID, disqualified: bool) -> Response:
        games = Game.objects.filter(player__application=self.caller.world).select_related("player")
        try:
            game = games.get(id=game_id)
            with transaction.atomic():
                if set_disqualified(game, disqualified):
                    note = _("Disqualified") if disqualified else _("Restored")
                    log_change_by_key(game.player_id, game, note)
        except (Game.DoesNotExist, AccountDeletedError):
            raise NoSuchGameError from None
        return Response(status=204)
