from tests.games.contests.playing import enter, guests, make, win
from tests.kosynka.http.test_openapi import check


def test_real_answers_have_exactly_the_described_fields(api, known):
    document, [other] = api.get("schema/").ok(), guests(1)
    contest = make(api, rounds=2, players=[api.player["id"], other.player["id"]])
    game = win(api, enter(api, contest))
    enter(other, contest, 2)
    other.post("me/delete/").ok(204)
    replay = "contests/{id}/games/{game_id}/replay/"
    for method, route, body, status in [
        ("get", "contests/", None, 200),
        ("get", "contests/{id}/standings/", None, 200),
        ("post", "contests/{id}/games/", {"round": 1}, 200),
        ("get", replay, None, 409),
        ("post", "games/{id}/review/", None, 409),
        ("post", "contests/{id}/close/", None, 200),
        ("post", "contests/{id}/games/", {"round": 2}, 409),
        ("get", replay, None, 200),
        ("post", "games/{id}/review/", None, 200),
        ("get", "me/export/", None, 200),
    ]:
        named = game if route.startswith("games") else contest
        reply = api.call(method.upper(), route.format(id=named["id"], game_id=game["id"]), body)
        described = document["paths"][f"/api/v1/{route}"][method]["responses"][str(status)]
        check(document, described["content"][reply.headers["Content-Type"]], reply.ok(status))
