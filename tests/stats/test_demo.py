from io import StringIO
from itertools import count

import pytest
from django.core.management import CommandError, call_command

from games.contests.models import Contest
from games.models import Deal, Game
from kosynka.players.models import Application, Player
from kosynka.players.services import create_guest, set_password
from stats.leaderboards import Leaderboard
from stats.models import DayCount
from stats.ranking import Ranking
from tests.clients import PASSWORD, LocalApi
from tests.data import shuffled
from tests.stats.checks import check_against_a_naive_recount


def demo(*arguments):
    call_command("demo", *arguments, stdout=(printed := StringIO()))
    return printed.getvalue()


def test_the_games_are_really_played_and_can_be_taken_away(db, clock, monkeypatch):
    monkeypatch.setattr("games.services.decks.shuffle", map(shuffled, count()).__next__)
    Player.objects.create_superuser("root")
    visitor = LocalApi().sign_in()
    visitor.deal()  # as opening the game does
    demo("--players=3", "--days=4")
    call_command("verify_games", stdout=StringIO())
    check_against_a_naive_recount()
    assert DayCount.objects.values("day").distinct().count() > 1
    assert not Game.objects.filter(log__at__gt=clock.now)
    assert Game.objects.filter(status="active")
    longest = Game.objects.filter(player__username="demo-ace", status="won").latest("moves")
    times = longest.log.filter(action="move").values_list("elapsed_ms", flat=True)
    assert len(set(times)) == len(times) > 50
    assert Game.objects.filter(plausible=False, player__username="demo-script")
    assert Player.objects.get(is_banned=True).username == "demo-banned"
    assert Ranking(Leaderboard.of("skill", Game.objects.filter(rated=True)[0].draw)).page().total
    assert Player.objects.get(username="demo-script").judged_games >= 2
    assert set(Game.objects.values_list("scoring", flat=True)) == {"none", "standard", "vegas"}
    assert Game.objects.filter(
        player__application__is_demo=True, player__memberships__group="demo-club"
    )
    assert {each.status(clock.now) for each in Contest.objects.all()} == {"closed", "open"}
    assert all(each.games.count() >= 4 for each in Contest.objects.all())
    set_password(Player.objects.get(username="demo-ace"), PASSWORD)
    with pytest.raises(CommandError, match="here already"):
        demo()
    namesake = LocalApi().register("demo-real")
    players, application, left = demo("--remove").splitlines()
    assert players == "Demo players removed: 3."
    assert "“Demo portal” is removed" in application
    assert left.endswith("real players: demo-real.")
    assert not Application.everyone.all()
    assert not Contest.objects.all()
    assert Deal.objects.exclude(kind="daily").count() == 1  # the visitor's
    assert set(Player.objects.values_list("username", flat=True)) == {
        "root",
        "demo-real",
        visitor.player["username"],
    }
    assert not DayCount.objects.all()
    namesake.get("me/").ok()


def test_a_database_with_a_real_player_is_refused(api):
    api.call("PATCH", "me/", {"username": "demo-ace"}).ok()
    with pytest.raises(CommandError, match="real players"):
        demo()
    with pytest.raises(CommandError, match="needs the name demo-ace"):
        demo("--force")
    assert Player.objects.count() == 1


def test_many_guests_are_real_players(db):
    for _ in range(11):
        create_guest()
    with pytest.raises(CommandError, match="real players"):
        demo()


def test_a_released_demo_can_be_removed_and_an_operator_stays(db):
    Player.objects.create_user("демо-туз")
    Player.objects.create_user("vera", is_demo=True, is_staff=True)
    assert demo("--remove").endswith(": vera.\n")
    assert Player.objects.get().username == "vera"


@pytest.mark.parametrize("argument", ["--players=2", "--days=0", "--days=1000"])
def test_a_size_out_of_range(argument):
    with pytest.raises(CommandError, match="must be from"):
        demo(argument)
