import logging

from django.apps import AppConfig
from django.conf import settings


class OpsConfig(AppConfig):
    name = "kosynka.ops"

    def ready(self) -> None:
        for name in settings.KOSYNKA_UNKNOWN_VARIABLES:
            logging.getLogger("kosynka").warning("%s is not a setting, and is ignored.", name)
