import pytest

from games.models import Deal, Game, Move
from games.services import deletion
from games.services.errors import GameKeptError
from games.signals import games_deleting
from tests.clients import LocalApi


def test_a_players_games_go_a_few_at_a_time_and_shared_deals_stay(api, monkeypatch):
    monkeypatch.setattr(deletion, "_ENTRIES_AT_ONCE", 4)
    other = LocalApi().sign_in().deal()
    for body in ({}, {}, {"kind": "daily"}):
        api.play(api.deal(**body), "draw draw")
    batches = []

    def listen(game_ids, **_):
        batches.append(Game.objects.filter(id__in=game_ids).count())

    games_deleting.connect(listen)
    try:
        api.post("me/delete/").ok(204)
    finally:
        games_deleting.disconnect(listen)
    assert (batches, str(Game.objects.get().id), Move.objects.count()) == ([2, 1], other["id"], 0)
    assert sorted(deal.kind for deal in Deal.objects.all()) == ["daily", "random"]


def test_a_game_on_todays_daily_deal_stays_until_tomorrow(api, clock):
    api.deal(kind="daily")
    with pytest.raises(GameKeptError):
        deletion.delete_game(Game.objects.get())
    clock.advance(days=1)
    deletion.delete_game(Game.objects.get())
    assert not Game.objects.exists()
