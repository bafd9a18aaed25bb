"""The release fills a database, and today's server gets a copy. Both then get the same requests.

The tests run in order, each on what the earlier ones left. The last ones start the latest
release on today's database, as it runs during an upgrade.
"""

import csv
import shutil
from contextlib import ExitStack
from copy import copy
from itertools import permutations, product
from pathlib import Path
from unittest.mock import ANY
from uuid import uuid4

import pytest

from tests.applications import RemoteApplication
from tests.clients import PASSWORD, RemoteApi
from tests.deployment.programs import own_cluster
from tests.releases.comparison import CheckedApi, Contract, Twins, differences
from tests.releases.history import DAILY, Clock, History, in_two
from tests.releases.panel import Browser
from tests.releases.portal import OPENING, REST, ROW, Portal, deal_round
from tests.releases.release import LATEST, server_of
from tests.servers import fresh_database, running_server


class Upgrade:
    def __init__(self, released, today, history, portal):
        self.released, self.today, self.history, self.portal = released, today, history, portal
        self.contract = Contract(RemoteApi(released.url).get("schema/").ok())

    def checked(self, name=None):
        return CheckedApi(self.today.url, self.contract, self.token(name))

    def token(self, name):
        return name and (self.portal.key if name == "key" else self.history.players[name]).token

    def twins(self, name=None):
        today = self.checked(name)
        return Twins(RemoteApi(self.released.url), today, today.token)

    def browsers(self, name):
        cookies = self.history.operators[name].cookies
        return [Browser(server.url, cookies) for server in (self.released, self.today)]


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def upgrade(request, commit, release, tmp_path_factory):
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
        portal = Portal(history) if commit == LATEST else None
        released.kill()
        env["KOSYNKA_DATA_DIR"] = str(shutil.copytree(released.folder / "data", folder / "data"))
        if name := env["DATABASE_URL"].rpartition("/")[2]:
            env["DATABASE_URL"] = stack.enter_context(fresh_database(cluster.url, template=name))
        released.start()
        today = stack.enter_context(running_server("--workers=1", **env))
        yield Upgrade(released, today, history, portal)


@pytest.fixture
def portal(upgrade):
    return upgrade.portal or pytest.skip("the first release had no applications or contests")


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
        reader = upgrade.twins("key" if me.get("application") else None)
        reader.get(f"players/{me['id']}/stats/").ok()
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
    if upgrade.portal:
        read_portal(upgrade, upgrade.portal)


def read_portal(upgrade, portal):
    key, rows = upgrade.twins("key"), 0
    for path in ("app/", "app/players/", "app/players/anna/", "app/groups/club/players/"):
        key.get(path).ok()
    for board in product(
        ["score/?", "bank/?", "bank/?draw=3&passes=3&", "time/?"],
        ["period=all&", "period=day&"],
        ["date=2026-12-01&", "date=2026-12-01&group=club&"],
    ):
        rows += len(read_pages(key, f"leaderboards/{''.join(board)}limit=1"))
    assert rows >= 16
    assert read_pages(key, "contests/?group=club&limit=1")
    for name, contest in portal.contests.items():
        api, path = upgrade.twins("cheat" if name == "public" else "vera"), contest_path(contest)
        read_pages(api, "contests/?limit=2")
        has_closed = api.get(path).ok()["status"] == "closed"
        for row in read_pages(api, f"{path}standings/?limit=1"):
            for played in filter(None, row["rounds"]):
                api.get(f"{path}games/{played['game']}/replay/").ok(200 if has_closed else 409)


def contest_path(contest):
    return f"contests/{contest['id']}/"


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


def test_contests_go_on_from_mid_round(upgrade, portal):
    key, vera, club = upgrade.twins("key"), upgrade.twins("vera"), portal.contests["club"]
    upgrade.history.clock.advance(minutes=3)
    for name in ("club", "challenge"):
        again = vera.post(f"{contest_path(portal.contests[name])}games/", {"round": 1}).ok()
        vera.act(again, "review").problem(409, "contest_in_progress")
        won = vera.play(again, REST)
        assert (won["status"], won["deal"]["deck"]) == ("won", None)
    vera.act(portal.rounds["scored"], "hint").problem(409, "not_allowed")
    vera.act(portal.rounds["scored"], "undo").ok()
    assert vera.get(f"games/{portal.rounds['scored']['id']}/board.txt").status == 200
    vera.act(portal.rounds["closed"], "move", {"from": "stock"}).problem(409, "game_over")
    vera.post(f"{contest_path(portal.contests['upcoming'])}games/").problem(409, "contest_not_open")
    vera.post(f"{contest_path(club)}close/").problem(403, "forbidden")
    struck = f"{contest_path(club)}struck/{upgrade.history.players['anna'].player['id']}/"
    for method in ("DELETE", "PUT"):
        key.call(method, struck).ok(204)
        key.get(f"{contest_path(club)}standings/").ok()
    key.post(f"{contest_path(club)}close/").ok()
    upgrade.twins("anna").post("contests/", {"game": portal.contests["challenge"]["game"]}).ok()
    key.post("contests/", {"rounds": 11, "ends_at": "soon"}).problem(400, "invalid")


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
    if upgrade.portal:
        key, anna = upgrade.checked("key"), upgrade.checked("anna")
        game = anna.play(anna.deal(deck=ROW["deck"]), f"{OPENING} {REST}")
        anna.act(game, "review").ok()
        assert anna.get(f"games/{game['id']}/board.png").status == 200
        deal_round(anna, key.post("contests/", {"kind": "random"}).ok(201))
        for method, path, status in [
            ("PUT", "players/newcomer/", 201),
            ("PUT", "players/newcomer/", 200),
            ("POST", "players/newcomer/tokens/", 201),
            ("PUT", "groups/club/players/newcomer/", 204),
            ("DELETE", "groups/club/players/newcomer/", 204),
            ("DELETE", "players/newcomer/tokens/", 204),
            ("DELETE", "players/newcomer/", 204),
        ]:
            key.call(method, f"app/{path}").ok(status)
    assert upgrade.contract.unseen_successes() == set()


@pytest.fixture(scope="module")
def old_copy(upgrade):
    """The latest release, serving the database that today's code has migrated and written to."""
    if not upgrade.portal:
        pytest.skip("only the latest release keeps serving during an upgrade")
    upgrade.released.kill()
    with running_server("--workers=1", kind=type(upgrade.released), **upgrade.today.env) as server:
        yield server


def at(server, api):
    """The same caller, talking to this server."""
    moved = copy(api)
    moved.address = RemoteApi(server.url).address
    return moved


def play_in_turns(upgrade, apis, game):
    """Each server makes a part of a winning line, and the last wins."""
    for api, part in zip(apis, (OPENING, *in_two(REST, 30)), strict=True):
        upgrade.history.clock.advance(minutes=1)
        game = api.play(game, part)
    assert game["status"] == "won"
    return game


def test_the_old_copy_plays_beside_todays(upgrade, old_copy):
    assert RemoteApi(old_copy.url).get("/readyz").status == 200
    for servers in permutations([old_copy, upgrade.today]):
        first = RemoteApi(servers[0].url).sign_in()
        second = at(servers[1], first)
        game = first.deal(deck=ROW["deck"], scoring="standard")
        second.act(game, "hint").ok()
        first.act(second.play(game, "draw"), "undo").ok()
        first.act(game, "pause").ok()
        play_in_turns(upgrade, [second, first, second], game)
        for api, body in [(first, {"kind": "daily"}), (second, {"scoring": "vegas"})]:
            game = api.play(api.deal(**body), "draw")
            first.act(game, "abandon").ok()
        second.register(f"player{servers[0].port}")
        twins = Twins(at(old_copy, second), at(upgrade.today, second), second.token)
        assert twins.get("me/stats/").ok()["total"]["played"] == 3
        for path in ("games/", "me/export/", "daily/", "leaderboards/wins/"):
            twins.get(path).ok()


def test_both_copies_show_the_same_standings_whichever_made_the_moves(upgrade, old_copy):
    contest, key = upgrade.portal.contests["scored"], upgrade.portal.key
    both = Twins(at(old_copy, key), at(upgrade.today, key), key.token)
    for servers in permutations([old_copy, upgrade.today]):
        first = at(servers[0], key).acting_as(f"entrant{servers[0].port}")
        second = at(servers[1], first)
        game = deal_round(first, contest, 2)
        for api, part in zip([second, first, second], (OPENING, *in_two(REST, 30)), strict=True):
            both.get(f"{contest_path(contest)}standings/").ok()
            upgrade.history.clock.advance(minutes=1)
            api.play(game, part)
        made = first.post("contests/", {"kind": "random"}).ok(201)
        second.play(deal_round(second, made), "draw")
        second.post(f"{contest_path(made)}close/").ok()
        both.get(f"{contest_path(made)}standings/").ok()
        first.get("games/").ok()
    rows = both.get(f"{contest_path(contest)}standings/").ok()["results"]
    assert [row["cards"] for row in rows[:3]] == [52] * 3


def test_the_old_copy_serves_a_player_who_is_on_the_skill_leaderboard(upgrade, old_copy):
    key = RemoteApplication(upgrade.today)
    rated = key.acting_as("rated")
    for _ in range(10):
        rated.act(rated.deal(rated=True), "abandon").ok()
    assert key.get("leaderboards/skill/").ok()["total"] == 1
    old = at(old_copy, rated)
    old.act(old.deal(scoring="vegas"), "abandon").ok()
    assert old.get("me/export/").ok()["stats"]["total"]["played"] == 11
    for banned in (True, False):  # each recounts the player
        at(old_copy, key).call("PUT", "app/players/rated/", {"banned": banned}).ok()
    upgrade.today.run("rebuild_stats", check=True)
    skill = rated.get("me/stats/").ok()["draw1"]["skill"]
    assert (skill["games"], skill["rank"]) == (10, 1)
    at(old_copy, key).delete("app/players/rated/").ok(204)
    assert key.get("leaderboards/skill/").ok()["total"] == 0


def test_the_old_copy_deletes_what_todays_code_has_written_about(upgrade, old_copy):
    history, today = upgrade.history, upgrade.today
    chief = Browser(old_copy.url, history.operators["chief"].cookies)
    key = RemoteApplication(today)
    players = [key.acting_as("kept"), key.acting_as("gone"), RemoteApi(today.url).sign_in()]
    for api in players:
        won = play_in_turns(upgrade, [api] * 3, api.deal(deck=ROW["deck"]))
        api.play(api.deal(kind="daily"), "draw")
        api.play(deal_round(api, api.post("contests/", {"kind": "random"}).ok(201)), "draw")
        chief.submit(f"games/game/{won['id']}/delete/", post="yes")
        api.get(f"games/{won['id']}/").problem(404, "not_found")
        api.act(api.play(api.deal(rated=True), "draw"), "abandon").ok()
    at(old_copy, key).delete("app/players/gone/").ok(204)
    at(old_copy, players[2]).post("me/delete/").ok(204)
    players[0].get("me/export/").ok()
    key.get("leaderboards/wins/").ok()
    events = key.get("app/events/?type=game_ended").ok()["results"]
    left = [(event["player"] and event["player"]["external_id"], event["game"]) for event in events]
    assert left == [("kept", None), ("kept", ANY), (None, None), (None, None)]

    world = key.get("app/").ok()["id"]
    chief.submit(f"players/application/{world}/delete/", post="yes")
    key.get("app/").problem(401, "unauthenticated")
    history.clock.advance(days=400)
    for server in (old_copy, today):
        server.run("cleanup", check=True)
    # The old copy leaves to `cleanup` an erasure that the database refused, and says so.
    assert "Traceback" not in old_copy.output
    assert "cut off" not in old_copy.output


def test_the_upgrades_closing_rebuild_leaves_everything_consistent(upgrade, old_copy):
    old_copy.kill()
    upgrade.today.run("rebuild_stats", check=True)
    assert_consistent(upgrade.today)
