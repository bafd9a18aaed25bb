from io import StringIO
from itertools import count

import pytest
from django.core.management import CommandError, call_command

from games.models import Game
from kosynka.players.models import Player
from stats.models import DayCount
from tests.clients import LocalApi
from tests.data import shuffled
from tests.stats.checks import check_against_a_naive_recount


def demo(*arguments):
    call_command("demo", *arguments, stdout=StringIO())


def test_the_games_are_really_played_and_can_be_taken_away(db, clock, monkeypatch):
    monkeypatch.setattr("games.services.decks.shuffle", map(shuffled, count()).__next__)
    Player.objects.create_superuser("root")
    demo("--players=3", "--days=4")
    call_command("verify_games", stdout=StringIO())
    check_against_a_naive_recount()
    assert DayCount.objects.values("day").distinct().count() > 1
    assert not Game.objects.filter(log__at__gt=clock.now)
    assert Game.objects.filter(status="active")
    assert Game.objects.filter(plausible=False, player__username="demo-script")
    assert Player.objects.get(is_banned=True).username == "demo-banned"
    with pytest.raises(CommandError, match="here already"):
        demo()
    namesake = LocalApi().register("demo-real")
    demo("--remove")
    assert set(Player.objects.values_list("username", flat=True)) == {"root", "demo-real"}
    assert not DayCount.objects.all()
    namesake.get("me/").ok()


def test_a_database_with_a_real_player_is_refused(api):
    api.call("PATCH", "me/", {"username": "demo-ace"}).ok()
    with pytest.raises(CommandError, match="real players"):
        demo()
    assert Player.objects.count() == 1


@pytest.mark.parametrize("argument", ["--players=2", "--days=0", "--days=1000"])
def test_a_size_out_of_range(argument):
    with pytest.raises(CommandError, match="must be from"):
        demo(argument)
