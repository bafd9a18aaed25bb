from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ContestsConfig(AppConfig):
    name = "games.contests"
    verbose_name = _("Contests")

    def ready(self) -> None:
        from games.contests import receivers  # noqa: F401
