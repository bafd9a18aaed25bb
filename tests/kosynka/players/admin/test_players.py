import pytest
from django.contrib.auth.models import Permission

from games.models import Game
from kosynka.http.limits.rates import Limit, Rate
from kosynka.players.admin.players import PlayerAdmin
from kosynka.players.models import Player
from stats.leaderboards import Leaderboard
from stats.ranking import Ranking
from tests.clients import PASSWORD, LocalApi
from tests.operators import GAMES, PLAYERS, buttons, history, messages, page_of
from tests.stats.checks import check_against_a_naive_recount
from tests.stats.results import give_up, newcomer, player_of, win

NEW_PASSWORD = {"password1": "a black jack below", "password2": "a black jack below"}


@pytest.mark.parametrize("term", ["маш", "МАША", " аШ ", "1_"])
def test_search_takes_any_part_in_any_case(root, term):
    masha, other = newcomer("Маша1_"), newcomer("Миша12")
    game, _ = win(masha), win(other)
    assert root.listed(PLAYERS, q=term) == [masha]
    assert root.listed(GAMES, q=term) == [game]


def test_search_by_id(root):
    game, _ = win(newcomer("masha")), win(newcomer("petya"))
    assert root.listed(PLAYERS, q=game.player_id) == [game.player]
    assert root.listed(GAMES, q=game.player_id) == root.listed(GAMES, q=game.id) == [game]


def test_sorting_by_wins_counts_a_newcomer_as_none(root):
    once, twice = newcomer("once"), newcomer("twice")
    win(once), give_up(once), give_up(once), win(twice), win(twice, draw=3)
    assert root.listed(PLAYERS, o="-5") == [twice, once, root.player]
    assert root.listed(PLAYERS, o="4") == [root.player, twice, once]


def test_a_players_page_has_their_statistics_and_games(root):
    game = win(newcomer("masha"), ms=93_000)
    win(newcomer("petya"))
    page = root.open(page_of(game.player))
    assert "<th>Best time</th><td>1:33</td><td>1:33</td><td>-</td>" in page.text
    assert "<th>Rank by time</th><td>-</td><td>2</td><td>-</td>" in page.text
    assert page_of(game) in page.text
    assert f"?player__id__exact={game.player_id}" in page.text
    assert root.listed(GAMES, player__id__exact=game.player_id) == [game]


def test_ban_and_unban(root, api):
    player = win(player_of(api)).player
    assert messages(root.act(PLAYERS, "ban", player)) == ["Banned: 1."]
    api.get("me/").problem(403, "banned")
    assert Ranking(Leaderboard.of("wins")).page().total == 0
    page = root.press(PLAYERS, player, "ban")
    assert messages(page) == ["Needed no change: 1."]
    assert buttons(page) == ["unban", "revoke_tokens"]
    root.press(PLAYERS, player, "unban")
    assert api.get("leaderboards/wins/").ok()["me"]["rank"] == 1
    assert history(root, player) == ["Banned", "Unbanned"]


def test_revoking_tokens(root, api):
    other = LocalApi().sign_in()
    guest = player_of(api)
    for page in (
        root.act(PLAYERS, "revoke_tokens", guest),
        root.press(PLAYERS, guest, "revoke_tokens"),
    ):
        assert f"can never get back in unless you set one: {guest}" in page.text
    api.get("me/").ok()
    root.act(PLAYERS, "revoke_tokens", guest, post="yes")
    api.get("me/").problem(401, "unauthenticated")
    other.get("me/").ok()
    assert history(root, player_of(api)) == ["Tokens revoked"]


def test_an_accounts_tokens_are_revoked_with_no_question(root):
    api = LocalApi().register("masha")
    assert messages(root.press(PLAYERS, player_of(api), "revoke_tokens")) == ["Tokens revoked: 1."]


def test_setting_a_password(root, api):
    player = player_of(api)
    weak = root.post(page_of(player, "password"), {"password1": "123", "password2": "123"})
    assert "too short" in weak.text
    api.get("me/").ok()
    root.post(page_of(player, "password"), NEW_PASSWORD)
    api.get("me/").problem(401, "unauthenticated")
    login = {"username": player.username, "password": NEW_PASSWORD["password1"]}
    assert LocalApi().sign_in("login", login).player["guest"] is False
    assert history(root, player) == ["Password set"]


def test_setting_ones_own_password_keeps_the_session(root):
    root.post(page_of(root.player, "password"), NEW_PASSWORD)
    assert root.get("/admin/").status_code == 200


def test_changing_ones_own_password_follows_the_apis_rules(root, settings, clock):
    settings.KOSYNKA_RATES = {Limit.WRONG_PASSWORDS: Rate(1, 300)}
    api = LocalApi().sign_in("login", {"username": "root", "password": PASSWORD})
    form = {f"new_{name}": password for name, password in NEW_PASSWORD.items()}

    def change(old):
        return root.post("/admin/password_change/", form | {"old_password": old}).status_code

    assert change(PASSWORD) == 302
    api.get("me/").problem(401, "unauthenticated")
    assert [change("wrong"), change("wrong")] == [200, 429]


def test_adding_an_operator(root, client):
    root.post(f"{PLAYERS}add/", {"username": "Вера", "password1": PASSWORD, "password2": PASSWORD})
    viewing = Permission.objects.get(codename="view_game")
    form = {"username": "Вера", "is_staff": "on", "user_permissions": [viewing.pk]}
    root.post(page_of(Player.objects.get(username="Вера")), form)
    client.post("/admin/login/", {"username": "вера", "password": PASSWORD})
    assert (client.get(GAMES).status_code, client.get(PLAYERS).status_code) == (200, 403)


def test_save_as_new_adds_a_player_with_their_password(root):
    form = {"username": "vera", "password1": PASSWORD, "password2": PASSWORD, "_saveasnew": "1"}
    root.post(page_of(newcomer("masha")), form)
    assert Player.objects.get(username="vera").check_password(PASSWORD)


def test_a_name_is_checked_as_in_the_api(root):
    player = newcomer("masha")
    for name, error in (("ROOT", "Another player has that name."), ("=1+1", "may hold only")):
        assert error in root.post(page_of(player), {"username": name}).text
        assert error in root.post(f"{PLAYERS}add/", {"username": name, **NEW_PASSWORD}).text
    root.post(page_of(player), {"username": "Мария"})
    assert Player.objects.get_by_natural_key("МАРИЯ") == player


def test_a_pasted_name_loses_its_direction_mark_as_in_the_api(root):
    root.post(page_of(newcomer("masha")), {"username": "שרה\u200f"})
    root.post(f"{PLAYERS}add/", {"username": "דוד\u200f", **NEW_PASSWORD})
    assert {"שרה", "דוד"} <= set(Player.objects.values_list("username", flat=True))


def test_saving_the_form_keeps_what_changed_meanwhile(root, monkeypatch):
    player = newcomer("masha")
    monkeypatch.setattr(PlayerAdmin, "get_object", lambda *_: player)
    Player.objects.filter(pk=player.pk).update(password="newer", is_banned=True)
    root.post(page_of(player), {"username": "maria"})
    assert Player.objects.filter(username="maria", password="newer", is_banned=True).exists()


def test_deleting_players_leaves_the_statistics_right(root, api):
    players = [player_of(api), newcomer("second"), newcomer("third"), newcomer("stays")]
    api.play(api.deal(), "draw draw")
    for player in players:
        win(player), give_up(player)
    assert "Games: 3" in root.open(page_of(players[0], "delete")).text
    root.post(page_of(players[0], "delete"), {"post": "yes"})
    root.act(PLAYERS, "delete_selected", *players[1:3], post="yes")
    assert {game.player.username for game in Game.objects.all()} == {"stays"}
    check_against_a_naive_recount()
    assert root.open("/admin/admin/logentry/").text.count('"field-what">Deletion') == 3
