from django.urls import path

from stats.api import daily, leaderboards, statistics

urlpatterns = [
    path("me/stats/", statistics.MyStatisticsView.as_view()),
    path("me/skill/", statistics.SkillHistoryView.as_view()),
    path("me/daily/", daily.CalendarView.as_view()),
    path("players/<str:player>/stats/", statistics.PlayerStatisticsView.as_view()),
    path(
        "players/<str:player>/games/<any_uuid:game_id>/replay/", statistics.WinReplayView.as_view()
    ),
    path("leaderboards/<str:metric>/", leaderboards.LeaderboardView.as_view()),
]
