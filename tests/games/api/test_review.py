from games.limits import GameLimit
from kosynka.http.limits.rates import Rate
from tests.data import rows


def test_a_win_has_a_par_and_no_turning_point(api):
    row = rows("solved")[0]
    game = api.reach(row | {"line": row["solution"]})
    before, review = api.read(game), api.act(game, "review").ok()
    assert (review["deal"], review["end"], review["turning_point"]) == (
        "winnable",
        "winnable",
        None,
    )
    assert 52 < review["par"] <= game["moves"]
    assert (len(review["chances"]), review["chances"][-1]) == (game["moves"] + 1, 1)
    assert all(0 <= chance <= 1 for chance in review["chances"])
    assert (api.act(game, "review").ok(), api.read(game)) == (review, before)


def test_a_turning_point_is_proved_on_both_sides(api):
    row = next(row for row in rows("one_pass") if (row["draw"], row["verdict"]) == (1, "winnable"))
    game = api.play(api.deal(deck=row["deck"], passes=1), "draw " * 24)
    review = api.act(api.act(game, "abandon").ok(), "review").ok()
    point = review["turning_point"]
    assert (review["deal"], review["end"]) == ("winnable", "lost")
    after = api.act(game, "analysis", {"to_move": point["at"] + 1}).ok()
    assert (after["verdict"], point["solution"][0]) == ("lost", point["better"])
    again = api.play(api.deal(deck=row["deck"], passes=1), "draw " * point["at"])
    assert api.act(again, "move", point["played"]).ok()["board"] == after["board"]
    api.act(again, "undo").ok()
    assert api.act(again, "moves", {"moves": point["solution"]}).ok()["status"] == "won"


def test_a_game_must_have_ended_and_its_deal_be_public(api, clock, settings):
    game = api.deal(kind="daily")
    api.act(game, "review").problem(409, "game_in_progress")
    assert api.act(game, "abandon").ok()["ranked"]
    api.act(game, "review").problem(409, "daily_in_progress")
    clock.advance(days=1)
    settings.KOSYNKA_RATES = {GameLimit.ANALYSES: Rate(1, 60)}
    assert len(api.act(game, "review").ok()["chances"]) == 1
    api.act(game, "analysis").problem(429, "throttled")
