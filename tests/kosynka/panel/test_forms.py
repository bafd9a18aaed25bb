"""A page that was opened earlier, and is saved now."""

from django.contrib.auth.models import Group, Permission

from kosynka.players.models import Player
from tests.operators import Operator, history, page_of
from tests.stats.results import newcomer


def ids(*codenames):
    return list(Permission.objects.filter(codename__in=codenames).values_list("pk", flat=True))


def test_it_gives_a_demoted_operator_nothing_back(root):
    vera = Operator("vera", "view_game", is_superuser=True).player
    vera.groups.add(Group.objects.create(name="moderators"))
    old = root.open(page_of(vera))
    demotion = {"is_staff": None, "is_superuser": None, "groups": [], "user_permissions": []}
    root.save(root.open(page_of(vera)), **demotion)
    root.save(old, username="Вера")
    vera = Player.objects.get(username="Вера")
    assert not (vera.is_staff or vera.is_superuser or vera.get_all_permissions())
    assert not vera.groups.all()


def test_it_keeps_a_newer_name_and_records_nothing(root):
    player = newcomer("masha")
    old = root.open(page_of(player))
    root.save(root.open(page_of(player)), username="maria")
    root.save(old)
    assert Player.objects.get(pk=player.pk).username == "maria"
    assert len(history(root, player)) == 1


def test_it_adds_and_removes_only_what_was_moved_on_it(root):
    group = Group.objects.create(name="moderators")
    group.permissions.set(ids("view_game", "delete_game", "view_player"))
    old = root.open(page_of(group))
    root.save(root.open(page_of(group)), permissions=ids("view_game", "view_player", "add_player"))
    root.save(old, permissions=ids("view_game", "delete_game", "change_game"))
    held = group.permissions.values_list("codename", flat=True)
    assert set(held) == {"view_game", "add_player", "change_game"}


def test_a_page_that_cannot_say_what_it_showed_is_refused(root):
    page = root.post(page_of(newcomer("masha")), {"username": "maria", "_shown": "x"})
    assert "out of date" in page.text
    assert not Player.objects.filter(username="maria")
