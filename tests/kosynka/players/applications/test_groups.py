from kosynka.players.applications import groups


def members(portal, group):
    return {
        row["external_id"] for row in portal.get(f"app/groups/{group}/players/").ok()["results"]
    }


def test_a_group_exists_while_it_has_players(portal):
    anna = portal.acting_as("anna")
    portal.acting_as("boris")
    for path in (
        "-100:5/players/anna/",
        "-100:5/players/anna",
        "-100:5/players/boris/",
        "X/players/anna/",
    ):
        portal.put(f"app/groups/{path}").ok(204)
    assert (members(portal, "-100:5"), members(portal, "X")) == ({"anna", "boris"}, {"anna"})
    assert anna.get("me/export/").ok()["groups"] == ["-100:5", "X"]
    for _ in range(2):
        portal.delete("app/groups/X/players/anna/").ok(204)
    portal.get("app/groups/X/players/").problem(404, "not_found")
    assert members(portal, "-100:5") == {"anna", "boris"}


def test_a_group_takes_only_known_players_and_names(portal):
    portal.put("app/groups/chat/players/nobody/").problem(404, "unknown_player")
    portal.acting_as("anna")
    errors = portal.put("app/groups/a%20b/players/anna/").problem(400, "invalid")["errors"]
    assert list(errors) == ["group"]


def test_a_full_group_still_answers_for_its_own(portal, monkeypatch):
    monkeypatch.setattr(groups, "MAX_PLAYERS", 2)
    for name in "abc":
        portal.acting_as(name)
    for name in "aba":
        portal.put(f"app/groups/chat/players/{name}/").ok(204)
    portal.put("app/groups/chat/players/c/").problem(409, "group_full")
    portal.delete("app/players/a/").ok(204)
    portal.put("app/groups/chat/players/c/").ok(204)


def fill(portal, **members):
    for group, players in members.items():
        for player in players:
            portal.acting_as(player)
            portal.put(f"app/groups/{group}/players/{player}/").ok(204)


def sizes(portal):
    found, url = {}, "app/groups/?limit=2"
    while url:
        page = portal.get(url).ok()
        found |= {row["name"]: row["players"] for row in page["results"]}
        url = page["next"]
    return found


def rename(portal, old, new):
    return portal.call("PATCH", f"app/groups/{old}/", {"name": new})


def test_a_renamed_group_takes_its_players_and_contests_along(portal):
    fill(portal, chat="ab", club="b", team="c")
    contest = portal.post("contests/", {"group": "chat", "kind": "random"}).ok(201)["id"]
    assert rename(portal, "chat", "big|+=").ok() == {"name": "big|+=", "players": 2}
    assert sizes(portal) == {"big|+=": 2, "club": 1, "team": 1}
    assert portal.get(f"contests/{contest}/").ok()["group"] == "big|+="
    portal.acting_as("a").post(f"contests/{contest}/games/", {"round": 1}).ok(201)
    portal.get("leaderboards/wins/?group=big%7C%2B%3D").ok()
    assert rename(portal, "club", "club").ok() == {"name": "club", "players": 1}
    rename(portal, "chat", "big").problem(404, "not_found")
    rename(portal, "club", "a b").problem(400, "invalid")


def test_groups_are_joined_if_they_fit(portal, monkeypatch):
    fill(portal, chat="ab", club="bc", team="d")
    monkeypatch.setattr(groups, "MAX_PLAYERS", 3)
    contest = portal.post("contests/", {"group": "team", "kind": "random"}).ok(201)["id"]
    assert rename(portal, "chat", "club").ok() == {"name": "club", "players": 3}
    rename(portal, "team", "club").problem(409, "group_full")
    assert sizes(portal) == {"club": 3, "team": 1}
    assert portal.get(f"contests/{contest}/").ok()["group"] == "team"
