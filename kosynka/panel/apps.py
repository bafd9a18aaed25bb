from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class PanelConfig(AppConfig):
    name = "kosynka.panel"
    default = True

    def ready(self) -> None:
        from kosynka.panel.admin import PANEL
        from kosynka.panel.registry import register_panel

        register_panel(PANEL)


class PanelAdminConfig(admin_apps.AdminConfig):
    """Django's admin, with the panel as `admin.site`."""

    default = False
    default_site = "kosynka.panel.site.Panel"
