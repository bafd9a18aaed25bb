from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "games.events"

    def ready(self) -> None:
        from games.events import receivers  # noqa: F401
        from games.events.admin import PANEL
        from games.events.cleanup import PLAYER_DATA, cleanup_tasks
        from kosynka.ops.cleanup import register_cleanup
        from kosynka.panel.registry import register_panel
        from kosynka.players.registry import register_player_data

        register_cleanup(cleanup_tasks)
        register_panel(PANEL)
        register_player_data(PLAYER_DATA)
