import re

import pytest
from django.contrib.auth.models import Permission

from games.models import Game
from kosynka.panel.permissions import PermissionsField
from kosynka.panel.registry import permission_labels
from kosynka.players.models import ForbiddenName, Player
from tests.operators import (
    APPLICATIONS,
    BOARDS,
    CONTESTS,
    FORBIDDEN_NAMES,
    GAMES,
    PLAYERS,
    Operator,
    buttons,
    external,
    messages,
    page_of,
)
from tests.stats.results import newcomer, win


@pytest.fixture
def game(db):
    return win(newcomer("masha"))


def pages(game):
    """By the permission that opens them."""
    return {
        "view_player": [PLAYERS, page_of(game.player), page_of(game.player, "history")],
        "view_game": [GAMES, f"{GAMES}export/", page_of(game), page_of(game, "table")],
        "view_standing": [BOARDS, f"{BOARDS}export/"],
        "view_logentry": ["/admin/admin/logentry/"],
        "view_application": [APPLICATIONS],
        "view_forbiddenname": [FORBIDDEN_NAMES],
        "view_contest": [CONTESTS],
        "nothing else": ["/admin/auth/group/", page_of(game.player, "password")],
    }


def test_every_permission_on_offer_exists_once(db):
    found = [each.full_name for each in PermissionsField().queryset]
    assert sorted(found) == sorted(permission_labels())
    assert "games.watch_daily" in found


def test_a_visitor_and_a_player_are_sent_to_log_in(game, client):
    for _ in range(2):
        for path in ("/admin/", *(path for paths in pages(game).values() for path in paths)):
            assert client.get(path).url.startswith("/admin/login/")
        assert client.post(f"{GAMES}{game.pk}/rule/disqualify/").url.startswith("/admin/login/")
        client.force_login(game.player)


@pytest.mark.parametrize(
    ("held", "parts"),
    [
        ("change_group", []),
        ("view_player", ["players"]),
        ("view_game", ["results"]),
        ("view_standing", ["leaders"]),
        ("view_logentry", []),
        ("view_application", []),
        ("view_contest", []),
    ],
)
def test_each_permission_opens_its_own_pages(game, held, parts):
    operator = Operator("vera", held)
    for needed, paths in pages(game).items():
        for path in paths:
            assert operator.get(path).status_code == (200 if needed == held else 403), path
    shown = operator.open("/admin/").context
    assert [part for part in ("players", "results", "leaders") if part in shown] == parts


def test_seeing_players_is_not_seeing_their_games(game):
    assert str(game.pk) not in Operator("vera", "view_player").open(page_of(game.player)).text


def test_looking_changes_nothing(game):
    viewer = Operator("vera", "view_player", "view_game")
    for path, row, action in ((GAMES, game, "disqualify"), (PLAYERS, game.player, "ban")):
        assert not buttons(viewer.open(page_of(row)))
        assert viewer.press(path, row, action).status_code == 403
        viewer.act(path, action, row)
        viewer.act(path, "delete_selected", row, post="yes")
    assert Game.objects.filter(disqualified=False, player__is_banned=False).exists()


def test_a_moderator_gains_no_rights_and_leaves_operators_alone(root, game):
    moderator = Operator("vera", "change_player", "delete_player", "delete_game")
    everything = Permission.objects.values_list("pk", flat=True)
    form = {"username": "maria", "is_staff": "on", "is_superuser": "on"}
    moderator.post(page_of(game.player), form | {"user_permissions": list(everything)}, follow=True)
    maria = Player.objects.get(username="maria")
    assert not (maria.is_staff or maria.is_superuser or maria.user_permissions.exists())
    for target in (root.player, moderator.player):
        for view in ("change", "password", "delete"):
            assert moderator.post(page_of(target, view), form).status_code == 403
        assert moderator.act(PLAYERS, "delete_selected", target, post="yes").status_code == 403
    page = moderator.act(PLAYERS, "ban", root.player, maria)
    assert messages(page) == ["You may not do that to root.", "Banned: 1."]
    assert list(Player.objects.filter(is_banned=True)) == [maria]


def test_deleting_a_player_with_games_needs_the_right_to_delete_games(game):
    operator = Operator("vera", "view_player", "delete_player")
    assert operator.post(page_of(game.player, "delete"), {"post": "yes"}).status_code == 403
    assert operator.post(page_of(newcomer("idle"), "delete"), {"post": "yes"}).status_code == 302


def test_a_superuser_cannot_lock_themselves_out(root):
    assert messages(root.press(PLAYERS, root.player, "ban")) == ["You may not do that to root."]
    assert root.post(page_of(root.player, "delete"), {"post": "yes"}).status_code == 403
    assert root.post(page_of(root.player), {"username": "root"}).status_code == 302
    assert Player.objects.filter(is_superuser=True, is_staff=True, is_banned=False).exists()


def test_a_banned_operator_is_out_at_once(root):
    vera = Operator("vera", "view_game")
    root.act(PLAYERS, "ban", vera.player)
    assert vera.get(GAMES).url.startswith("/admin/login/")


def test_the_history_cannot_be_changed(root, game):
    root.act(GAMES, "disqualify", game)
    (entry,) = root.listed("/admin/admin/logentry/")
    for view in ("change", "delete"):
        answer = root.post(f"/admin/admin/logentry/{entry.pk}/{view}/", {"post": "yes"})
        assert answer.status_code == 403


@pytest.mark.parametrize("held", [name for name in permission_labels() if ".view_" in name])
def test_no_link_leads_to_a_refusal(root, held):
    game = win(external("Иван"))
    root.act(GAMES, "disqualify", win(newcomer("masha")), win(newcomer("petya")))
    root.act(PLAYERS, "ban", Player.objects.get(username="petya"))
    win(newcomer("olga"))
    ForbiddenName.objects.create(name="admin")
    operator, waiting, kinds = Operator("vera", held.split(".")[1]), ["/admin/"], set()
    while waiting:
        page = operator.get(path := waiting.pop())
        assert page.status_code in (200, 302), path
        text = "" if page.streaming else page.text
        for link in re.findall(r'href="(/admin/[^"?]*)', text):
            if (kind := re.sub(r"[-\da-f]{36}", "", link)) not in kinds:
                kinds.add(kind)
                waiting.append(link)
    assert len(kinds) > 2
    assert (page_of(game).replace(str(game.pk), "") in kinds) == (held == "games.view_game")
