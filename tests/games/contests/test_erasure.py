from io import StringIO

import pytest
from django.core.management import call_command

from games.contests.models import Contest
from games.models import Deal, Game
from games.services.deletion import delete_game
from games.services.ending import set_disqualified
from games.services.errors import GameKeptError
from kosynka.players.deletion import delete_application
from kosynka.players.models import Application
from tests.applications import LocalApplication
from tests.games.contests.playing import at, enter, guests, make, ranks, table, win

pytestmark = pytest.mark.usefixtures("known", "clock")


def test_a_challenge_outlives_its_challenger(api):
    [friend], contest = guests(1), make(api, game=win(api, api.deal())["id"])
    api.post("me/delete/").ok(204)
    left = friend.get(at(contest)).ok()
    assert (left["organiser"], left["game"], left["entrants"]) == (None, None, 1)
    win(friend, enter(friend, contest))
    assert ranks(friend, contest) == [(1, friend.player["id"]), (None, None)]
    assert table(friend, contest)["results"][1]["rounds"] == [None]


def test_deleting_a_game_gives_no_second_attempt(api):
    game = win(api, api.deal())
    [friend], contest = guests(1), make(api, game=game["id"])
    with pytest.raises(GameKeptError):
        delete_game(Game.objects.get(id=enter(friend, contest)["id"]))
    delete_game(Game.objects.get(id=game["id"]))
    api.post(at(contest, "games/")).problem(403, "forbidden")


def test_cleanup_keeps_what_is_in_use_and_removes_deserted_contests(api, clock):
    [entrant] = guests(1)
    played, deserted = make(api), make(api, rounds=2)
    enter(entrant, played)
    clock.advance(days=2)
    call_command("cleanup", "--days", "1", stdout=StringIO())
    assert api.get(at(deserted)).ok()["organiser"] == api.player
    clock.advance(days=7)
    call_command("cleanup", "--days", "1", stdout=StringIO())
    entrant.get(at(deserted)).problem(404, "not_found")
    assert entrant.get(at(played)).ok()["organiser"] is None
    assert (Deal.objects.count(), Game.objects.get().status) == (1, "abandoned")


def test_a_world_takes_its_contests_and_shared_deals_with_it(api):
    kept, key = make(api), LocalApplication()
    player = key.acting_as("1")
    enter(player, make(key))
    make(player, game=win(player, player.deal())["id"])
    player.deal(kind="daily")
    assert delete_application(Application.objects.get())
    assert str(Contest.objects.get().id) == str(Deal.objects.get().contest_id) == kept["id"]


def test_the_export_has_my_contests(api):
    [organiser] = guests(1)
    contest = make(organiser, name="Пятница")
    game = enter(api, contest)
    organiser.call("PUT", at(contest, f"struck/{api.player['id']}/")).ok(204)
    export = api.get("me/export/").ok()
    [exported] = export["contests"]
    assert (exported["name"], exported["struck"]) == ("Пятница", True)
    assert exported["my_games"] == [export["games"][0]["id"]] == [game["id"]]


@pytest.mark.parametrize("is_challengers", [False, True])
def test_deleting_a_disqualified_game_does_not_restore_a_rank(api, is_challengers):
    own = win(api, api.deal())
    [friend], contest = guests(1), make(api, game=own["id"])
    played, other = win(friend, enter(friend, contest)), make(api)
    cheat, honest = (api, friend) if is_challengers else (friend, api)
    enter(cheat, other)
    api.post(at(contest, "close/")).ok()
    game = Game.objects.get(id=(own if is_challengers else played)["id"])
    set_disqualified(game, True)
    delete_game(game)
    assert ranks(api, contest) == [(1, honest.player["id"]), (None, cheat.player["id"])]
    assert ranks(api, other) == [(1, cheat.player["id"])]


def test_a_merge_erases_rounds_and_passes_on_contests_and_unused_invitations(db):
    key = LocalApplication()
    guest, anna = key.acting_as("guest"), key.acting_as("anna")
    used, unused = (make(key, players=[guest.player["id"]]) for _ in range(2))
    win(guest, enter(guest, used))
    own, challenge = make(guest), make(guest, game=win(guest, guest.deal())["id"])
    key.post("app/players/anna/merge/", {"from": "guest"}).ok()
    for contest in (used, challenge):
        assert ranks(key, contest) == [(None, None)]
        anna.post(at(contest, "games/")).problem(403, "forbidden")
    enter(anna, unused)
    assert anna.post(at(own, "close/")).ok()["organiser"]["external_id"] == "anna"


def test_contests_follow_a_group_that_is_renamed_or_joined(db):
    key, other = LocalApplication(), LocalApplication("Other")
    anna, foreign = key.acting_as("anna"), make(other, group="old")
    key.acting_as("boris")
    for path in ("old/players/anna", "big/players/boris"):
        key.put(f"app/groups/{path}/").ok(204)
    contest = make(key, group="old")
    for old, new in (("old", "new"), ("new", "big")):
        key.call("PATCH", f"app/groups/{old}/", {"name": new}).ok()
        assert anna.get(f"contests/?group={new}").ok()["results"][0]["id"] == contest["id"]
    enter(key.acting_as("boris"), contest)
    assert other.get(at(foreign)).ok()["group"] == "old"
