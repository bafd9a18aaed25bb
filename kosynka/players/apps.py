from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PlayersConfig(AppConfig):
    name = "kosynka.players"
    verbose_name = _("Players")

    def ready(self) -> None:
        from kosynka.ops.cleanup import register_cleanup
        from kosynka.panel.registry import register_panel
        from kosynka.players.admin import PANEL
        from kosynka.players.cleanup import cleanup_tasks

        register_cleanup(cleanup_tasks)
        register_panel(PANEL)
