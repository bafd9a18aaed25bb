from django.urls import path

from stats.api import views

urlpatterns = [
    path("me/stats/", views.MyStatisticsView.as_view()),
    path("players/<str:player>/stats/", views.PlayerStatisticsView.as_view()),
]
