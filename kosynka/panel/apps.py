from django.contrib.admin import apps as admin_apps


class PanelAdminConfig(admin_apps.AdminConfig):
    """Django's admin, with the panel as `admin.site`."""

    default = False
    default_site = "kosynka.panel.site.Panel"
