import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game
from kosynka.panel import lists, paging
from kosynka.panel.paging import KeyPaginator
from tests.operators import (
    APPLICATIONS,
    BOARDS,
    CONTESTS,
    FORBIDDEN_NAMES,
    GAMES,
    GROUPS,
    HISTORY,
    PLAYERS,
    external,
    messages,
    page_of,
    sheet,
)
from tests.stats.results import newcomer, win

LISTS = (PLAYERS, GAMES, CONTESTS, APPLICATIONS, FORBIDDEN_NAMES, GROUPS, HISTORY)
ODD = ["\0", "9" * 30, "-1", "0001-01-01T00:00+23:00", "9999-12-31T23:59-23:00", "<b>я'%", "1.-.x"]


def test_pages_take_as_many_queries_with_more_rows(root, monkeypatch):
    monkeypatch.setattr(lists.ListAdmin, "list_per_page", 8)
    monkeypatch.setattr(paging, "SHORT_LIST", 9)
    regular = newcomer("regular")
    pages = ["/admin/", *LISTS, BOARDS, page_of(regular), f"{GAMES}?q=r&o=6", f"{GAMES}export/"]

    def add_and_count(names):
        for name in names:
            root.act(GAMES, "disqualify", win(regular), win(newcomer(name)))
            win(newcomer(f"ranked-{name}"))
            win(external(name))
        counts = []
        for page in pages:
            with CaptureQueriesContext(connection) as queries:
                root.open(page).getvalue()
            counts.append(len(queries))
        return counts

    add_and_count(["caches"])
    few = add_and_count(["first"])
    assert add_and_count(["second", "third"]) == few
    assert max(few) <= 26


def test_pages_from_either_end_are_the_whole_list_in_order(db):
    player = newcomer("masha")
    for number in range(11):
        win(player, moves=number % 3)
    games = Game.objects.order_by("moves", "-pk")
    assert [game for page in KeyPaginator(games, 3) for game in page] == list(games)


@pytest.mark.parametrize("few", [1, 2])
def test_a_page_past_the_end_is_the_last_one(root, monkeypatch, few):
    monkeypatch.setattr(paging, "SHORT_LIST", few)
    monkeypatch.setattr(lists.ListAdmin, "list_per_page", 1)
    newcomer("masha")
    assert root.listed(PLAYERS, p=99) == [root.player]
    assert len(root.listed(PLAYERS, all="")) == 2


@pytest.mark.parametrize(
    "query",
    [
        f"{GAMES}?board_text__startswith=A",
        f"{GAMES}?deal__deck__startswith=A",
        f"{GAMES}export/?hint_plan__contains=A",
        f"{PLAYERS}?password__startswith=m",
    ],
)
def test_no_filter_reaches_a_secret_column(root, query):
    page = root.open(query)
    assert page.redirect_chain[-1][0].endswith("/?e=1")
    assert messages(page)[0].endswith("This list has no such filter.")


def test_a_bad_filter_is_named_and_the_good_ones_stay(root):
    page = root.open(GAMES, {"draw__exact": "3", "created_at__gte": "soon"})
    assert messages(page) == ["“created_at__gte”: Enter a valid date/time."]
    assert page.context["cl"].params == {"draw__exact": "3"}


def test_an_action_under_a_bad_filter_does_nothing(root):
    game = win(newcomer("masha"))
    root.act(f"{GAMES}?status=lost", "disqualify", game, select_across="1")
    assert not Game.objects.get().disqualified


@pytest.mark.parametrize("path", LISTS)
def test_no_query_string_breaks_a_list(root, path):
    root.act(GAMES, "disqualify", win(newcomer("masha")))
    lookups = root.open(path).context["cl"].model_admin.lookups
    names = [*lookups, "q", "o"]
    if path == GROUPS:  # the base class handles these alike for every list
        names += ["p", "all", "_popup", "_to_field", "_facets", "name", "\0"]
    for name in names:
        for value in ODD:
            response = root.get(path, {name: value})
            assert response.status_code in (200, 302, 400), (name, value)
            assert "<b>" not in response.text


def test_no_address_breaks_a_page(root):
    game = win(newcomer("masha"))
    for value in ODD:
        for path in LISTS:
            for view in ("change", "history", "delete", "password", "table"):
                assert root.get(f"{path}{value}/{view}/").status_code in (302, 403, 404)
        for name in ("p", "_changelist_filters"):
            assert root.get(page_of(game, "history"), {name: value}).status_code == 200
            assert root.get(page_of(game.player), {name: value}).status_code == 200
        for name in ("metric", "draw", "period", "date", "player", "after", "passes", "world"):
            page = root.open(f"{BOARDS}export/", {name: value})
            assert 'class="errornote"' in page.text
            assert "<b>" not in page.text
        assert root.get(f"/admin/r/1/{value}/").status_code == 404
        assert root.post("/admin/language/", {"language": value, "next": value}).status_code == 302


@pytest.mark.parametrize("path", [PLAYERS, GAMES, APPLICATIONS, GROUPS])
@pytest.mark.parametrize("key", ["\0x", "9" * 30])
def test_an_unreadable_selection(root, path, key):
    page = root.post(path, {"action": "delete_selected", "_selected_action": key}, follow=True)
    assert messages(page) == ["That selection cannot be read."]


@pytest.mark.parametrize("field", ["groups", "user_permissions"])
def test_an_unreadable_choice_of_rights(root, field):
    for value in ODD:
        page = root.post(page_of(root.player), {"username": "root", field: value})
        assert list(page.context["adminform"].form.errors) == [field]


def test_a_change_to_too_many_rows_is_refused_but_an_export_is_not(root, monkeypatch):
    monkeypatch.setattr(lists, "MAX_SELECTED", 1)
    game, _ = win(newcomer("masha")), win(newcomer("petya"))
    page = root.act(GAMES, "disqualify", game, select_across="1", index="0")
    assert messages(page) == ["Nothing was changed. Choose at most 1 rows at a time."]
    assert not Game.objects.filter(disqualified=True)
    assert len(sheet(root.act(GAMES, "export_csv", game, select_across="1", index="0"))) == 2


def test_no_page_names_an_outside_address(root):
    game = win(newcomer("masha"))
    for path in ("/admin/", *LISTS, BOARDS, page_of(game), page_of(game.player)):
        addresses = re.findall(r'(?:href|src|action)="([^"]*)"', root.open(path).text)
        assert addresses
        assert not [address for address in addresses if "//" in address]
