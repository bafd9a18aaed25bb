from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class StatsConfig(AppConfig):
    name = "stats"
    verbose_name = _("Statistics")

    def ready(self) -> None:
        from kosynka.ops.cleanup import register_cleanup
        from kosynka.panel.registry import register_panel
        from kosynka.players.registry import register_player_data
        from stats import receivers  # noqa: F401 (importing connects them)
        from stats.admin import PANEL
        from stats.player_data import PLAYER_DATA
        from stats.recount import cleanup_tasks

        register_cleanup(cleanup_tasks)
        register_panel(PANEL)
        register_player_data(PLAYER_DATA)
