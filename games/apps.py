from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from games.admin import PANEL
        from games.cleanup import cleanup_tasks
        from games.player_data import PLAYER_DATA
        from kosynka.ops.cleanup import register_cleanup
        from kosynka.panel.registry import register_panel
        from kosynka.players.registry import register_player_data

        register_cleanup(cleanup_tasks)
        register_panel(PANEL)
        register_player_data(PLAYER_DATA)
