import pytest

from tests.applications import LocalApplication
from tests.operators import GAMES, HISTORY, Operator, history, page_of
from tests.stats.results import player_of, win


@pytest.fixture
def portal(db):
    return LocalApplication()


def test_a_keys_ruling_is_an_operators_and_stands_in_the_history(portal):
    game, root = win(player_of(portal.acting_as("ivan"))), Operator("root", is_superuser=True)
    path = f"app/games/{game.id}/disqualified/"
    for send, leaders in ((portal.put, 0), (portal.put, 0), (portal.delete, 1), (portal.delete, 1)):
        send(path).ok(204)
        assert portal.get("leaderboards/wins/").ok()["total"] == leaders
    root.press(GAMES, game, "disqualify")
    portal.acting_as("other")
    portal.post("app/players/other/merge/", {"from": "ivan"}).ok()
    assert history(root, game) == ["Disqualified", "Restored", "Disqualified"]
    for page in (page_of(game, "history"), HISTORY):
        assert root.open(page).text.count("The key of “Portal”") == 2


def test_only_the_worlds_own_key_rules(portal, api):
    ivan = portal.acting_as("ivan")
    path = f"app/games/{ivan.deal()['id']}/disqualified/"
    for caller in (ivan, portal.browser_of("ivan"), api):
        caller.call("PUT", path).problem(403, "forbidden")
    LocalApplication().put(path).problem(404, "not_found")
    portal.put(f"app/games/{api.deal()['id']}/disqualified/").problem(404, "not_found")
