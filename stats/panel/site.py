from django.contrib import admin


class Panel(admin.AdminSite):
    site_header = site_title = "Kosynka"
