import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from config.settings.access import DEFAULT_RATES
from games.models import Deal, Game
from kosynka.http.limits.models import Counter
from kosynka.ops.cleanup import all_tasks
from kosynka.players.models import Player, Token
from tests.clients import LocalApi

pytestmark = pytest.mark.django_db

DEALS, GUESTS = "untouched deals", "guests who never played"


def clean_up(*flags):
    """The counts that it prints, but for the zeros."""
    output = StringIO()
    call_command("cleanup", *flags, stdout=output)
    counts = re.findall(r"(?:Removed|Finished|Would \w+) (.+): (\d+)", output.getvalue())
    assert {DEALS, GUESTS} <= dict(counts).keys()
    return {name: int(count) for name, count in counts if count != "0"}


@pytest.fixture
def age(clock):
    """Makes everything so far as old as this. The models took their clock at import."""

    def age(**time):
        Player.objects.update(joined_at=clock.now)
        clock.advance(**time)

    return age


def test_only_what_was_never_played_goes(age):
    idle, looker, returning = (LocalApi().sign_in() for _ in range(3))
    player, account = LocalApi().sign_in(), LocalApi().register("masha")
    for api in (looker, looker, returning, account, player):
        api.deal()
    undone = player.act(player.play(player.deal(), "draw"), "undo").ok()
    age(days=31)
    fresh = returning.deal()
    statistics = player.get("me/stats/").ok()

    assert clean_up("--dry-run") == {DEALS: 5, GUESTS: 2}
    assert Game.objects.count() == 7
    assert clean_up("--batch-size=2") == {DEALS: 5, GUESTS: 2}
    assert clean_up() == {}

    assert {str(game.id) for game in Game.objects.all()} == {undone["id"], fresh["id"]}
    assert (Deal.objects.count(), Player.objects.count(), Token.objects.count()) == (2, 3, 3)
    for gone in (idle, looker):
        gone.get("me/").problem(401, "unauthenticated")
    account.get("games/current/").problem(404, "not_found")
    assert player.get("me/stats/").ok() == statistics
    assert player.act(undone, "redo").ok()["moves"] == 1


def test_days_sets_the_age(age):
    LocalApi().sign_in().deal()
    age(days=29)
    assert clean_up() == {}
    assert clean_up("--days=28") == {DEALS: 1, GUESTS: 1}
    with pytest.raises(CommandError, match="whole number from 0"):
        clean_up("--days=-1")


def test_a_look_at_todays_daily_deal_still_unranks_a_second_try(age):
    api = LocalApi().register("masha")
    api.act(api.deal(kind="daily"), "abandon").ok()
    age(hours=1)
    assert clean_up("--days=0") == {}
    assert api.deal(kind="daily")["unranked_reason"] == "known_deal"
    age(days=1)
    assert clean_up("--days=0") == {DEALS: 2}
    assert Deal.objects.get().kind == "daily"


def test_a_first_move_after_the_rows_were_listed_saves_game_and_guest(age, clock):
    api = LocalApi().sign_in()
    game = api.deal()
    age(days=31)
    listed = [
        (task, list(task.queryset.values_list("pk", flat=True)))
        for task in all_tasks(clock.now, timedelta(days=30))
        if task.name in (DEALS, GUESTS)
    ]
    assert len(listed) == 2
    api.play(game, "draw")
    for task, keys in listed:
        assert len(keys) == 1
        assert task.remove(task.queryset.filter(pk__in=keys)) == 0
    assert api.read(game)["moves"] == 1


def test_a_counter_goes_only_when_its_window_has_ended(clock, settings):
    settings.KOSYNKA_RATES = DEFAULT_RATES
    LocalApi().register("masha").deal()
    clock.advance(minutes=2)
    assert clean_up() == {"spent rate-limit counters": 1}
    assert Counter.objects.get().ends_ms > clock.now.timestamp() * 1000
