import logging

from django.apps import AppConfig
from django.conf import settings


class ServiceConfig(AppConfig):
    """The service as a whole. It is an app for the sake of its commands."""

    name = "config"

    def ready(self) -> None:
        from config import receivers  # noqa: F401 (importing connects them)

        for name in settings.KOSYNKA_UNKNOWN_VARIABLES:
            logging.getLogger("kosynka").warning("%s is not a setting, and is ignored.", name)
