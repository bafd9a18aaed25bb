from django.urls import path, register_converter
from django.urls.converters import UUIDConverter

from games.api import game_views, play_views


class AnyCaseUuid(UUIDConverter):
    """Some platforms, Apple's among them, write UUIDs in capitals."""

    regex = UUIDConverter.regex.replace("a-f", "a-fA-F")


register_converter(AnyCaseUuid, "any_uuid")

GAME = "games/<any_uuid:id>/"

urlpatterns = [
    path("games/", game_views.GameListView.as_view()),
    path(GAME + "move/", play_views.MoveView.as_view()),
    path(GAME + "moves/", play_views.MovesView.as_view()),
    path(GAME + "undo/", play_views.UndoView.as_view()),
    path(GAME + "redo/", play_views.RedoView.as_view()),
    path(GAME + "hint/", play_views.HintView.as_view()),
    path(GAME + "auto-collect/", play_views.CollectView.as_view()),
    path(GAME + "pause/", play_views.PauseView.as_view()),
    path(GAME + "resume/", play_views.ResumeView.as_view()),
    path(GAME + "abandon/", play_views.AbandonView.as_view()),
    path(GAME + "analysis/", play_views.AnalysisView.as_view()),
    path(GAME + "review/", play_views.ReviewView.as_view()),
    path("decks/read/", game_views.ReadDeckView.as_view()),
    path("daily/", game_views.DailyView.as_view()),
    path("games/current/", game_views.CurrentGameView.as_view()),
    path(GAME, game_views.GameView.as_view(), name="game"),
    path(GAME + "log/", game_views.LogView.as_view()),
    path(GAME + "replay/", game_views.ReplayView.as_view()),
    path(GAME + "board.txt", game_views.TextView.as_view()),
    path(GAME + "board.png", game_views.PictureView.as_view()),
    path("app/games/<any_uuid:id>/disqualified/", game_views.DisqualifiedView.as_view()),
    # Every route answers with a last slash too.
    path(GAME + "board.txt/", game_views.TextView.as_view(schema=None)),
    path(GAME + "board.png/", game_views.PictureView.as_view(schema=None)),
]
