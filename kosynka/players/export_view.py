from contextlib import ExitStack

from django.http import StreamingHttpResponse
from rest_framework.request import Request

from kosynka.http.limits.concurrency import expensive
from kosynka.http.limits.rates import Limit
from kosynka.http.streams import WatchedStream
from kosynka.http.views import operation
from kosynka.players.export import ExportSerializer, export_of
from kosynka.players.views import PlayerView


class ExportView(PlayerView):
    @operation("export_me", "Export all my data", returns={200: ExportSerializer})
    def get(self, request: Request) -> StreamingHttpResponse:
        """Everything stored about the player, hidden cards excepted."""
        with ExitStack() as stack:
            # Each player has a queue of their own, since a slow reader would hold up the rest.
            stack.enter_context(expensive(("export", self.player.pk)))
            self.spend(Limit.EXPORTS)
            pieces, held = export_of(self.player, self.caller), stack.pop_all()
        return StreamingHttpResponse(
            WatchedStream(pieces, lambda cause: held.close()),
            content_type="application/json",
            headers={"Content-Disposition": 'attachment; filename="kosynka-export.json"'},
        )
