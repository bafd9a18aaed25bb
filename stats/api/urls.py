from django.urls import path

from stats.api import leaderboards, views

urlpatterns = [
    path("me/stats/", views.MyStatisticsView.as_view()),
    path("players/<str:player>/stats/", views.PlayerStatisticsView.as_view()),
    path("leaderboards/<str:metric>/", leaderboards.LeaderboardView.as_view()),
]
