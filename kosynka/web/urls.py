from django.urls import path

from kosynka.web import assets, views

urlpatterns = [
    path("", views.table),
    path("embed/<uuid:application_id>/", views.embedded_table),
    path("static/v-<slug:fingerprint>/<path:name>", assets.asset),
    path("client/v1/<str:name>", assets.library_file),
]
