from django.urls import path

from games.api import urls as _registers_any_uuid  # noqa: F401
from games.contests.api import views

CONTEST = "contests/<any_uuid:id>/"

urlpatterns = [
    path("contests/", views.ContestListView.as_view()),
    path(CONTEST, views.ContestView.as_view(), name="contest"),
    path(CONTEST + "games/", views.RoundView.as_view()),
    path(CONTEST + "standings/", views.StandingsView.as_view()),
    path(CONTEST + "games/<any_uuid:game_id>/replay/", views.ContestReplayView.as_view()),
    path(CONTEST + "close/", views.CloseView.as_view()),
    path(CONTEST + "struck/<any_uuid:player_id>/", views.StruckView.as_view()),
]
