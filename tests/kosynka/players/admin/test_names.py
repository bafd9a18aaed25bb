from kosynka.players.models import ForbiddenName, Player
from tests.clients import PASSWORD, LocalApi
from tests.operators import FORBIDDEN_NAMES, GAMES, HISTORY, PLAYERS, history, page_of
from tests.stats.results import newcomer, player_of, win


def test_search_passes_over_the_dots_of_yo(root):
    game, _ = win(newcomer("Алёна")), win(newcomer("Алина"))
    assert root.listed(PLAYERS, q="алена") == [game.player]
    assert root.listed(GAMES, q="АЛЕН") == [game]


def test_a_locked_name_stays_until_it_is_unlocked(root):
    api = LocalApi().register("Грубиян")
    player = player_of(api)
    root.save(root.open(page_of(player)), username="Игрок", is_name_locked="on")
    assert api.call("PATCH", "me/", {"username": "Грубиян"}).status == 403
    assert root.listed(PLAYERS, is_name_locked__exact=1) == [player]
    root.save(root.open(page_of(player)), is_name_locked=None)
    api.call("PATCH", "me/", {"username": "Тихоня"}).ok()


def test_old_names_are_on_record_and_can_be_found(root):
    api = LocalApi().register("Первая")
    player = player_of(api)
    api.call("PATCH", "me/", {"username": "Вторая"}).ok()
    root.save(root.open(page_of(player)), username="Третья")
    assert history(root, player) == ["Renamed: Вторая → Третья"]
    assert "<bdi>Первая</bdi>" in root.open(page_of(player)).text
    assert root.listed(PLAYERS, q="ПЕРВ") == [player]


def test_the_russian_history_is_all_in_russian(root):
    player = newcomer("Маша")
    changes = {"is_staff": "on", "is_superuser": "on", "is_name_locked": "on", "username": "Вера"}
    root.save(root.open(page_of(player)), **changes)
    root.cookies["django_language"] = "ru"
    renamed, changed = history(root, player)
    assert renamed == "Смена имени: Маша → Вера"
    assert not any(char.isascii() and char.isalpha() for char in changed), changed
    assert changed in root.open(HISTORY).text


def test_a_refused_name_stays_out_of_the_heading(root):
    newcomer("masha")
    page = root.save(root.open(page_of(newcomer("petya"))), username="mаsha")  # a Cyrillic а
    assert "Another player has that name." in page.text
    assert page.text.count("mаsha") == 1  # in its input
    assert Player.objects.filter(username="petya").exists()


def test_forbidding_a_name(root, visitor):
    def register(name):
        return visitor.post("auth/register/", {"username": name, "password": PASSWORD}).status

    root.post(f"{FORBIDDEN_NAMES}add/", {"name": "Админ", "anywhere": "on"})
    assert register("главныйАДМИН") >= 400
    (row,) = root.listed(FORBIDDEN_NAMES, q="админ")
    assert not root.listed(FORBIDDEN_NAMES, q="other")
    root.post(page_of(row, "delete"), {"post": "yes"})
    assert not ForbiddenName.objects.all()
    assert register("главныйАДМИН") == 201
