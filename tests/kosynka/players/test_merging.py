from functools import partial
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import OperationalError

from games.models import Game
from games.services import merging
from kosynka.players.bans import set_banned
from kosynka.players.models import Player
from stats.recount import looks_wrong
from tests.applications import RemoteApplication
from tests.clients import LocalApi, race
from tests.stats.results import SOLVED, deal_solved, give_up, player_of, win


def merge(portal, target="user", source="visitor"):
    return portal.post(f"app/players/{target}/merge/", {"from": source})


def games_of(api):
    return {game["id"]: game for game in api.get("games/?limit=100").ok()["results"]}


@pytest.fixture
def user(portal):
    return portal.acting_as("user")


@pytest.fixture
def guest(portal):
    """The player who goes, in their browser."""
    return portal.browser_of("visitor")


@pytest.fixture
def interrupted(monkeypatch):
    """Merges move one game, and then lose the database. Call it to bring that back."""
    move, calls = merging._move, []

    def move_once(games, target):
        calls.append(games)
        if len(calls) > 1:
            raise OperationalError("database is locked")
        move(games, target)

    monkeypatch.setattr(merging, "_GAMES_AT_ONCE", 1)
    monkeypatch.setattr(merging, "_move", move_once)
    return monkeypatch.undo


def test_an_unused_id_is_simply_taken(portal, guest):
    won = win(player_of(guest))
    answer = merge(portal, "auth0|5f+7=").ok()
    assert (answer["id"], answer["external_id"]) == (guest.player["id"], "auth0|5f+7=")
    assert games_of(guest)[str(won.id)]["ranked"]
    assert portal.acting_as("auth0|5f+7=").get("me/").ok()["id"] == guest.player["id"]
    portal.get("app/players/visitor/").problem(404, "unknown_player")


def test_games_join_the_history_and_statistics_as_practice(portal, user, guest):
    own, theirs = deal_solved(user), deal_solved(guest)
    for api, game in ((guest, theirs), (user, own)):
        api.play(game, SOLVED["solution"])
    assert merge(portal).ok() == user.player
    games = games_of(user)
    assert games[own["id"]]["ranked"]
    assert games[theirs["id"]]["unranked_detail"] == "practice"
    assert user.get("me/stats/").ok()["draw1"]["won"] == 2
    rows = portal.get("leaderboards/wins/").ok()["results"]
    assert [(row["player"]["external_id"], row["value"]) for row in rows] == [("user", 1)]
    assert user.get(f"games/{theirs['id']}/replay/").ok()
    guest.get("me/").problem(401, "unauthenticated")
    assert [player.external_id for player in Player.everyone.all()] == ["user"]
    assert not looks_wrong(player_of(user))
    call_command("verify_games", stdout=StringIO())
    assert "merged already" in merge(portal).problem(404, "unknown_player")["detail"]
    assert games_of(user) == games


def test_a_game_stays_in_play_only_if_its_place_is_free(portal, user, guest):
    own, ordinary = user.play(user.deal(), "draw"), guest.play(guest.deal(), "draw")
    daily = guest.play(guest.deal(kind="daily"), "draw")
    merge(portal).ok()
    games = games_of(user)
    statuses = [games[game["id"]]["status"] for game in (own, ordinary, daily)]
    assert statuses == ["active", "abandoned", "active"]
    assert not user.play(daily, "draw")["ranked"]
    assert not looks_wrong(player_of(user))
    call_command("verify_games", stdout=StringIO())


def test_a_round_is_erased_and_leaves_a_row_with_no_name(portal, user, guest):
    contest = portal.post("contests/", {"kind": "random"}).ok(201)["id"]
    guest.post(f"contests/{contest}/games/", {"round": 1}).ok(201)
    merge(portal).ok()
    assert not Game.objects.exists()
    rows = portal.get(f"contests/{contest}/standings/").ok()["results"]
    assert [row["player"] for row in rows] == [None]


def test_groups_are_joined_and_each_ban_carries_over(portal, user, guest):
    for path in ("both/players/user", "both/players/visitor", "theirs/players/visitor"):
        portal.put(f"app/groups/{path}/").ok(204)
    portal.put("app/players/visitor/", {"banned": True}).ok()
    set_banned(player_of(guest), True)
    assert merge(portal).ok()["banned"]
    groups = portal.get("app/groups/").ok()["results"]
    assert groups == [{"name": "both", "players": 1}, {"name": "theirs", "players": 1}]
    portal.put("app/players/user/", {"banned": False}).ok()
    user.get("me/").problem(403, "banned")


def test_what_the_key_cannot_merge(portal, user):
    merge(portal).problem(404, "unknown_player")
    for source in ("user", "a b", ""):
        assert list(merge(portal, source=source).problem(400, "invalid")["errors"]) == ["from"]
    merge(user).problem(403, "forbidden")


def test_cleanup_finishes_an_interrupted_merge(portal, user, guest, interrupted):
    for _ in range(3):
        win(player_of(guest))
    merge(portal).ok()
    assert len(games_of(user)) == 1
    win(player_of(user))
    interrupted()
    call_command("cleanup", stdout=StringIO())
    assert user.get("me/stats/").ok()["draw1"]["won"] == len(games_of(user)) == 4
    assert Player.everyone.count() == 1


@pytest.mark.parametrize("fate", ["merged", "deleted"])
def test_an_unfinished_merge_follows_the_one_who_stayed(portal, user, guest, interrupted, fate):
    for _ in range(3):
        give_up(player_of(guest))
    merge(portal).ok()
    interrupted()
    third = portal.acting_as("third")
    if fate == "merged":
        merge(portal, "third", "user").ok()
    else:
        portal.delete("app/players/user/").ok(204)
    played = third.get("me/stats/").ok()["draw1"]["played"]
    assert played == Game.objects.count() == (3 if fate == "merged" else 0)
    assert Player.everyone.count() == 1


def test_a_public_player_brings_a_guests_games_along(api):
    masha, won = LocalApi().register("masha"), win(player_of(api))
    assert masha.post("me/merge/", {"guest_token": api.token}).ok() == masha.player
    assert games_of(masha)[str(won.id)]["unranked_detail"] == "practice"
    assert masha.get("leaderboards/wins/").ok()["total"] == 0
    api.get("me/").problem(401, "unauthenticated")
    masha.post("me/merge/", {"guest_token": api.token}).problem(400, "invalid")


def test_only_a_guest_is_merged_and_only_into_an_account(api, portal, guest):
    masha, petya = LocalApi().register("masha"), LocalApi().register("petya")
    for token in (masha.token, petya.token, guest.token, portal.token, "nonsense"):
        errors = masha.post("me/merge/", {"guest_token": token}).problem(400, "invalid")["errors"]
        assert list(errors) == ["guest_token"]
    for caller in (LocalApi().sign_in(), guest, portal):
        caller.post("me/merge/", {"guest_token": api.token}).problem(403, "forbidden")
    api.get("me/").ok()


def test_the_feed_names_the_one_who_stays(portal, user, guest):
    win(player_of(guest))
    for api in (user, guest):
        api.play(api.deal(), "draw")
    merge(portal).ok()
    events = portal.get("app/events/").ok()["results"]
    assert [event["type"] for event in events] == ["game_ended", "player_merged", "game_ended"]
    assert {event["player"]["external_id"] for event in events} == {"user"}
    assert events[1]["from"] == "visitor"


def test_a_merged_daily_win_is_not_won_on_its_day(portal, user, guest, clock):
    win(player_of(guest), kind="daily", daily=clock.now.date())
    assert guest.get("me/daily/").ok()["streak"] == 1
    merge(portal).ok()
    calendar = user.get("me/daily/").ok()
    assert (calendar["streak"], calendar["days"][0]["status"]) == (0, "won_later")


def test_opposite_merges_and_moves_at_one_moment_lose_no_game(server):
    portal = RemoteApplication(server)
    for number in range(3):
        ids = f"a{number}", f"b{number}"
        players = [portal.acting_as(each) for each in ids]
        games = [api.play(api.deal(), "draw") for api in players]
        replies = race(
            partial(merge, portal, *ids),
            partial(merge, portal, *reversed(ids)),
            *(
                partial(api.act, game, "move", {"from": "stock"})
                for api, game in zip(players, games, strict=True)
            ),
        )
        # The later one finds its id freed by the earlier, and takes it.
        assert replies[0].ok()["id"] == replies[1].ok()["id"]
        assert {reply.status for reply in replies[2:]} <= {200, 401, 404}
        (stayed,) = [api for api in players if api.get("me/").status == 200]
        assert set(games_of(stayed)) == {game["id"] for game in games}


def test_a_merged_rated_game_is_judged_but_gives_no_skill(portal, user, guest):
    user.deal()
    rated = guest.play(guest.deal(rated=True), "draw")
    merge(portal).ok()
    assert Game.objects.get(id=rated["id"]).luck is not None
    assert user.get("me/stats/").ok()["draw1"]["skill"] is None
    assert not looks_wrong(player_of(user))
