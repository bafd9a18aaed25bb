from django.urls import path

from games.api import urls as _registers_any_uuid  # noqa: F401
from games.contests.api import contest_views, round_views, standings_view

CONTEST = "contests/<any_uuid:id>/"

urlpatterns = [
    path("contests/", contest_views.ContestListView.as_view()),
    path(CONTEST, contest_views.ContestView.as_view(), name="contest"),
    path(CONTEST + "games/", round_views.RoundView.as_view()),
    path(CONTEST + "standings/", standings_view.StandingsView.as_view()),
    path(CONTEST + "games/<any_uuid:game_id>/replay/", round_views.ContestReplayView.as_view()),
    path(CONTEST + "close/", contest_views.CloseView.as_view()),
    path(CONTEST + "struck/<any_uuid:player_id>/", contest_views.StruckView.as_view()),
]
