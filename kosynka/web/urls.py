from django.urls import path

from kosynka.web import views

urlpatterns = [path("", views.table)]
