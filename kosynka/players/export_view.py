from django.http import StreamingHttpResponse
from rest_framework.request import Request

from kosynka.http.limits.rates import Limit
from kosynka.http.views import operation
from kosynka.players.export import ExportSerializer, export_of
from kosynka.players.views import PlayerView


class ExportView(PlayerView):
    @operation("export_me", "Export all my data", returns={200: ExportSerializer})
    def get(self, request: Request) -> StreamingHttpResponse:
        """Everything stored about the player, hidden cards excepted."""
        self.spend(Limit.EXPORTS)
        return StreamingHttpResponse(
            export_of(self.player),
            content_type="application/json",
            headers={"Content-Disposition": 'attachment; filename="kosynka-export.json"'},
        )
