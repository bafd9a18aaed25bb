from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ContestsConfig(AppConfig):
    name = "games.contests"
    verbose_name = _("Contests")

    def ready(self) -> None:
        from games.admin.secrecy import register_participation_check
        from games.cleanup import keep_guests
        from games.contests import signals  # noqa: F401
        from games.contests.admin import PANEL, takes_part
        from games.contests.cleanup import cleanup_tasks, organises_open_contest
        from games.contests.player_data import PLAYER_DATA
        from kosynka.ops.cleanup import register_cleanup
        from kosynka.panel.registry import register_panel
        from kosynka.players.registry import register_player_data

        register_cleanup(cleanup_tasks)
        register_panel(PANEL)
        register_player_data(PLAYER_DATA)
        keep_guests(organises_open_contest)
        register_participation_check(takes_part)
