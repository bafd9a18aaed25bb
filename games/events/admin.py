"""The latest events, on an application's page in the panel."""

from typing import Any

from django.http import HttpRequest

from games.contests.models import Contest
from games.events.models import EventType, visible_events
from games.models import Game
from kosynka.panel.permissions import may_see
from kosynka.panel.registry import Extension, PanelParts
from kosynka.players.models import Application, Player

_LATEST = 10


class EventsOfApplication(Extension):
    model = Application
    template = "admin/events/latest.html"

    def block(self, request: HttpRequest, row: Application) -> dict[str, Any]:
        events = visible_events().filter(application_id=row.pk)
        unnumbered = events.filter(number=None).order_by("-id")[:_LATEST]
        numbered = events.filter(number__isnull=False).order_by("-number")[:_LATEST]
        latest = [*unnumbered, *numbered][:_LATEST]

        def permitted(model: Any, column: str) -> dict[Any, Any]:
            ids = [getattr(event, column) for event in latest] if may_see(request, model) else []
            return dict(model.objects.in_bulk(ids))

        players, games = permitted(Player, "player_id"), permitted(Game, "game_id")
        contests = permitted(Contest, "contest_id")
        return {
            "events": [
                {
                    "event": event,
                    "label": EventType(event.type).label,
                    "player": players.get(event.player_id),
                    "subject": games.get(event.game_id) or contests.get(event.contest_id),
                }
                for event in latest
            ]
        }


PANEL = PanelParts(extensions=[EventsOfApplication()])
