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
    monkeypatch.setattr(groups, "MOST_PLAYERS", 2)
    for name in "abc":
        portal.acting_as(name)
    for name in "aba":
        portal.put(f"app/groups/chat/players/{name}/").ok(204)
    portal.put("app/groups/chat/players/c/").problem(409, "group_full")
    portal.delete("app/players/a/").ok(204)
    portal.put("app/groups/chat/players/c/").ok(204)
