"""The release fills a database, and today's server gets a copy. Both then get the same requests.

The tests run in order, each on what the earlier ones left.
"""

import csv
import shutil
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from uuid import uuid4

import pytest

from tests.clients import PASSWORD, RemoteApi
from tests.deployment.programs import own_cluster
from tests.releases.comparison import CheckedApi, Contract, Twins, differences
from tests.releases.history import DAILY, Clock, History, in_two
from tests.releases.panel import Browser
from tests.releases.release import server_of
from tests.servers import fresh_database, running_server


class Upgrade:
    def __init__(self, released, today, history):
        self.released, self.today, self.history = released, today, history
        self.contract = Contract(RemoteApi(released.url).get("schema/").ok())

    def checked(self, name=None):
        token = name and self.history.players[name].token
        return CheckedApi(self.today.url, self.contract, token)

    def twins(self, name=None):
        today = self.checked(name)
        return Twins(RemoteApi(self.released.url), today, today.token)

    def browsers(self, name):
        cookies = self.history.operators[name].cookies
        return [Browser(server.url, cookies) for server in (self.released, self.today)]


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def upgrade(request, release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("upgrade")
    shutil.copy(Path(__file__).with_name("still_clock.py"), folder)
    clock = Clock(folder / "now")
    env = {
        "PYTHONPATH": str(folder),
        "DJANGO_SETTINGS_MODULE": "still_clock",
        "STILL_CLOCK": str(clock.file),
        "DATABASE_URL": "",
    }
    with ExitStack() as stack:
        if request.param == "postgresql":
            cluster = stack.enter_context(own_cluster())
            env["DATABASE_URL"] = stack.enter_context(fresh_database(cluster.url))
        kind = server_of(release)
        released = stack.enter_context(running_server("--workers=1", kind=kind, **env))
        history = History(released, clock)
        released.kill()
        env["KOSYNKA_DATA_DIR"] = str(shutil.copytree(released.folder / "data", folder / "data"))
        if name := env["DATABASE_URL"].rpartition("/")[2]:
            env["DATABASE_URL"] = stack.enter_context(fresh_database(cluster.url, template=name))
        released.start()
        yield Upgrade(released, stack.enter_context(running_server("--workers=1", **env)), history)


def read_pages(api, path):
    """Today's server is sent the release's cursors."""
    results = []
    while path:
        page = api.get(path).ok()
        results, path = results + page["results"], page["next"]
    return results


def read_everything(upgrade):
    for name in upgrade.history.players.keys() - {"banned"}:
        api = upgrade.twins(name)
        me = api.get("me/").ok()
        for path in ("me/stats/", "me/export/", "daily/", "daily/?draw=3", "games/?order=time"):
            api.get(path).ok()
        api.get("games/current/")
        upgrade.twins().get(f"players/{me['id']}/stats/").ok()
        for game in read_pages(api, "games/?limit=2"):
            api.read(game)
            api.get(f"games/{game['id']}/replay/").ok()
            read_pages(api, f"games/{game['id']}/log/?limit=200")
    api, rows = upgrade.twins("masha"), 0
    for board in product(
        ["wins/?", "time/?", "moves/?"],
        ["draw=1&", "draw=3&"],
        [f"period={period}&" for period in ("all", "month", "week", "day", "daily")],
        ["date=2026-11-30&", "date=2026-12-01&clean=true&"],
    ):
        rows += len(read_pages(api, f"leaderboards/{''.join(board)}limit=2"))
    assert rows > 50
    assert api.get("leaderboards/wins/?around=me").ok()["me"]["rank"] == 1


def assert_consistent(server):
    verified, rebuilt = server.run("verify_games"), server.run("rebuild_stats")
    assert verified.returncode == 0, verified.stdout + verified.stderr
    assert rebuilt.stdout.count(" 0 corrected") == rebuilt.stdout.count("corrected") > 0, rebuilt


def test_everything_stored_reads_the_same(upgrade):
    read_everything(upgrade)
    upgrade.twins("banned").get("me/").problem(403, "banned")
    assert_consistent(upgrade.today)


def test_operators_keep_their_sessions_permissions_and_history(upgrade):
    player, game = upgrade.history.players["banned"].player, upgrade.history.games["cheat"]
    pages = ["", "games/game/", "players/player/", "leaderboards/", "auth/group/"]
    pages += ["admin/logentry/", f"games/game/{game['id']}/change/?step=3"]
    pages += [f"players/player/{player['id']}/{view}/" for view in ("change", "password", "delete")]
    for name, expected in [("chief", {200}), ("judge", {200, 403})]:
        old, new = (
            {page: browser.open(page).status for page in pages}
            for browser in upgrade.browsers(name)
        )
        assert new == old
        assert set(new.values()) == expected
    for chief in upgrade.browsers("chief"):
        assert "Disqualified" in chief.open(f"games/game/{game['id']}/history/").text
    for sheet in ("games/game/export/?status__exact=won", "leaderboards/export/"):
        old, new = (
            list(csv.DictReader(judge.open(sheet).text.splitlines()))
            for judge in upgrade.browsers("judge")
        )
        assert len(old) > 1
        assert list(differences(sorted(old, key=str), sorted(new, key=str))) == []
        assert list(new[0])[: len(old[0])] == list(old[0])


def test_the_undo_and_redo_stacks_go_on(upgrade):
    history, api = upgrade.history, upgrade.twins("undoing")
    game = history.games["undoing"]
    api.act(game, "resume").ok()
    assert [api.act(game, "redo").ok()["moves"] for _ in range(19)] == [*range(42, 61)]
    api.act(game, "redo").problem(409, "nothing_to_redo")
    api.act(game, "undo").ok()
    api.act(game, "undo", {"to_move": 0}).ok()
    api.act(game, "undo").problem(409, "nothing_to_undo")
    history.clock.advance(minutes=2)
    api.act(game, "pause").ok()
    won = api.play(game, history.rows["undoing"]["solution"])
    assert (won["status"], won["ranked"]) == ("won", True)


def test_a_hinted_plan_is_followed_to_its_end(upgrade):
    api, game = upgrade.twins("hinted"), upgrade.history.games["hinted"]
    reason = "draw"
    while reason in ("draw", "turn_over"):
        hint = api.act(game, "hint").ok()
        reason = hint["reason"]
        api.act(game, "move", hint["move"]).ok()


def test_daily_games_are_won_in_their_day_and_after_it(upgrade):
    history, masha = upgrade.history, upgrade.twins("masha")
    assert masha.post("games/", {"kind": "daily"}).ok()["id"] == history.daily["id"]
    masha.act(history.daily, "analysis").problem(409, "daily_in_progress")
    won = masha.play(history.daily, in_two(DAILY[1]["solution"], 20)[1])
    assert (won["ranked"], won["deal"]["deck"]) == (True, None)
    assert not masha.deal(kind="daily", id=str(uuid4()))["ranked"]
    late = upgrade.twins("hasty").play(history.late_daily, in_two(DAILY[3]["solution"], 5)[1])
    assert (late["status"], late["unranked_reason"]) == ("won", "known_deal")


def test_new_games_and_mistakes_get_the_same_answers(upgrade):
    api, row = upgrade.twins("analysed"), upgrade.history.rows["untouched"]
    game = api.deal(deck=row["deck"], id=str(uuid4()))
    api.act(game, "auto-collect").problem(409, "cannot_collect")
    api.act(game, "move", {"from": "waste"}).problem(422, "illegal_move")
    api.act(game, "move", {"card": "Тч"}).problem(400, "invalid")
    api.act(game, "move", {"from": "stock", "version": 7}).problem(409, "stale_version")
    api.act(game, "moves", {"moves": [{"from": "stock"}, {"from": "fC"}]}).ok(422)
    api.act(game, "undo").ok()
    api.play(game, in_two(row["solution"], -3)[0])
    assert api.act(game, "auto-collect").ok()["status"] == "won"
    api.act(game, "abandon").problem(409, "game_over")
    game = api.deal(deck=row["deck"], draw=3, id=str(uuid4()))
    api.act(game, "auto-collect", {"mode": "safe"})
    api.act(game, "abandon").ok()

    api.post("games/", {"draw": 2, "colour": "red"}).problem(400, "invalid")
    api.call("PATCH", "me/", {"username": "МАША"}).problem(409, "username_taken")
    api.call("PATCH", "me/", {"username": "Петя"}).ok()
    api.post("me/password/", {"old_password": "x", "new_password": PASSWORD}).ok(403)
    api.call("DELETE", "games/").problem(405, "method_not_allowed")
    api.get(f"games/{upgrade.history.daily['id']}/").problem(404, "not_found")
    upgrade.twins().get("me/").problem(401, "unauthenticated")


def test_after_more_play_and_rulings_everything_still_reads_the_same(upgrade):
    history = upgrade.history
    for chief in upgrade.browsers("chief"):
        chief.submit(f"players/player/{history.players['banned'].player['id']}/rule/unban/")
        chief.submit(f"games/game/{history.games['cheat']['id']}/rule/restore/")
    upgrade.twins("banned").get("me/stats/").ok()
    history.clock.advance(days=1)
    read_everything(upgrade)
    assert_consistent(upgrade.today)


def test_the_released_document_describes_the_answers_that_vary(upgrade):
    """New tokens, shuffles and solutions cannot be compared, so only their form is checked."""
    api = upgrade.checked().sign_in()
    api.get("").ok()
    for body in ({}, {"kind": "winnable", "draw": 3}, {"difficulty": "hard"}, {"kind": "daily"}):
        api.act(api.deal(**body), "hint").ok()
    game = api.deal(deck=DAILY[1]["deck"])
    solution = api.act(game, "analysis").ok()["solution"]
    assert api.act(game, "moves", {"moves": solution}).ok()["status"] == "won"
    api.register("newcomer").post("auth/logout/").ok(204)

    masha = upgrade.checked().sign_in("login", {"username": "маша", "password": PASSWORD})
    masha.post("me/password/", {"old_password": PASSWORD, "new_password": PASSWORD * 2}).ok(204)
    masha.post("me/delete/", {"password": PASSWORD * 2}).ok(204)
    upgrade.checked().get("players/" + masha.player["id"] + "/stats/").problem(404, "not_found")
    assert upgrade.contract.unseen_successes() == set()
