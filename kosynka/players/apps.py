import logging

from django.apps import AppConfig
from django.conf import settings
from django.utils.translation import gettext_lazy as _


class PlayersConfig(AppConfig):
    name = "kosynka.players"
    verbose_name = _("Players")

    def ready(self) -> None:
        from kosynka.ops.cleanup import register_cleanup
        from kosynka.panel.registry import register_panel
        from kosynka.players.admin import PANEL
        from kosynka.players.deletion import cleanup_tasks

        register_cleanup(cleanup_tasks)
        register_panel(PANEL)
        if (
            settings.EMAIL_HOST or settings.DEFAULT_FROM_EMAIL
        ) and not settings.KOSYNKA_EMAIL_ENABLED:
            logging.getLogger("kosynka").warning(
                "Password recovery is off. It needs all of KOSYNKA_SMTP_URL, KOSYNKA_MAIL_FROM "
                "and KOSYNKA_PUBLIC_URL."
            )
