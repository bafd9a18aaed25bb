from django.urls import path

from kosynka.web import views

urlpatterns = [
    path("", views.table),
    path("embed/<uuid:application_id>/", views.embedded_table),
]
