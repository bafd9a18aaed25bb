"""Scores and pass limits, as the API gives them."""

from random import Random

import pytest
from django.core.management import call_command

from games.rules import DRAW, Rules, deal, parse_deck, parse_line, play_line, scores
from games.rules.hints.advice import Advice, Hint, HintReason
from games.services import hints
from tests.data import cases, rows

ROW = min(rows("solved"), key=lambda row: (row["draw"], len(row["solution"])))
TURN_OVER = {"from": "waste", "card": None, "to": "stock"}


def options(game):
    return [game[name] for name in ("passes", "turn_overs_left", "scoring", "score")]


def test_the_default_game_has_neither(api):
    assert options(api.deal()) == options(api.deal(passes=None)) == [None, None, "none", None]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"passes": 0}, "passes"),
        ({"passes": 4}, "passes"),
        ({"passes": True}, "passes"),
        ({"scoring": "golf"}, "scoring"),
        ({"scoring": "vegas", "passes": 3}, "passes"),
        ({"scoring": "vegas", "difficulty": "easy"}, "difficulty"),
        ({"passes": 3, "difficulty": "easy"}, "difficulty"),
        ({"kind": "daily", "passes": 3}, "passes"),
        ({"kind": "daily", "scoring": "standard"}, "scoring"),
    ],
)
def test_options_that_do_not_go_together_are_refused(api, body, field):
    assert list(api.post("games/", body).problem(400, "invalid")["errors"]) == [field]


def test_one_turn_over_too_many_is_refused_and_an_undo_gives_one_back(api):
    game = api.play(api.deal(draw=3, passes=2), "draw " * 8)
    assert (game["turn_overs_left"], TURN_OVER in game["legal_moves"]) == (1, True)
    game = api.play(game, "draw " * 9)
    assert (game["turn_overs_left"], TURN_OVER in game["legal_moves"]) == (0, False)
    refused = api.act(game, "move", {"from": "stock"}).problem(422, "illegal_move")
    assert (refused["reason"], refused["game"]["status"]) == ("no_passes_left", "active")
    assert api.act(game, "undo", {"to_move": 8}).ok()["turn_overs_left"] == 1
    assert api.act(game, "redo").ok()["turn_overs_left"] == 0
    assert [each["passes"] for each in api.get("games/?passes=2").ok()["results"]] == [2]


def test_vegas_is_started_by_the_deal_but_its_clock_waits(api, clock):
    game = api.deal(scoring="vegas", draw=3)
    assert (options(game), game["started_at"]) == ([3, 2, "vegas", -52], game["created_at"])
    api.act(game, "resume").ok()
    clock.advance(seconds=9)
    assert api.read(game)["clock"]["elapsed_ms"] == 0
    api.deal(scoring="vegas", passes=1)
    assert api.get("me/stats/").ok()["total"]["bank"] == -52
    call_command("verify_games", verbosity=0)


def test_a_win_scores_its_steps_and_its_time(api, clock):
    first, rest = ROW["solution"].split(maxsplit=1)
    game = api.play(api.deal(deck=ROW["deck"], scoring="standard"), first)
    clock.advance(seconds=125.9)
    rules = Rules(1, None, "standard")
    _, steps = play_line(deal(parse_deck(ROW["deck"])), parse_line(ROW["solution"]), rules)
    assert api.play(game, rest)["score"] == scores(steps, rules)[-1] - 24 + 5600
    call_command("verify_games", verbosity=0)


def test_collect_scores_as_the_same_moves_by_hand(api, clock):
    collected = 0
    for row in rows("solved")[:4]:
        body, line = {"deck": row["deck"], "draw": row["draw"]}, row["solution"].rsplit(" ", 8)[0]
        game = api.play(api.deal(**body, scoring="standard"), line)
        game = api.act(game, "auto-collect", {"mode": "safe"}).ok()
        by_hand = api.play(api.deal(**body, scoring="standard"), line)
        for step in game["steps"]:
            by_hand = api.act(by_hand, "move", {"card": step["cards"][0], "to": step["to"]}).ok()
            collected += 1
        assert by_hand["score"] == game["score"]
    assert collected


@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.parametrize("scoring", ["standard", "vegas"])
def test_undo_and_redo_restore_the_score_and_the_passes(api, scoring, draw):
    chance = Random(draw)
    game = api.deal(deck=ROW["deck"], draw=draw, scoring=scoring)
    line = [options(game)]
    for _ in range(70):
        if not game["legal_moves"] or (game["moves"] and chance.random() < 0.08):
            back = chance.randrange(max(0, game["moves"] - 5), game["moves"])
            assert options(api.act(game, "undo", {"to_move": back}).ok()) == line[back]
            game = api.act(game, "redo").ok()
            assert options(game) == line[back + 1]
            del line[back + 2 :]
        else:
            game = api.act(game, "move", chance.choice(game["legal_moves"])).ok()
            line.append(options(game))
    assert len({each[-1] for each in line}) > 1
    call_command("verify_games", verbosity=0)


@pytest.mark.parametrize("rules", [{"scoring": "vegas"}, {"draw": 3, "passes": 2}])
def test_a_winnable_deal_is_won_within_its_limit(api, rules):
    game = api.deal(kind="winnable", **rules)
    solution = api.act(game, "analysis").ok()["solution"]
    won = api.act(game, "moves", {"moves": solution}).ok()
    assert (won["status"], won["score"]) == ("won", 208 if "scoring" in rules else None)


def test_hints_play_a_limited_game_to_its_end(api):
    game = api.deal(deck=cases("stuck")[0]["deck"], scoring="vegas")
    while (move := api.act(game, "hint").ok()["move"]) and game["moves"] < 300:
        game = api.act(game, "move", move).ok()
        if game["status"] == "won":
            break
    assert game["moves"] < 300
    assert game["board"]["stock"] == 0


def test_a_hinted_draw_claims_nothing_of_a_secret_stock(api, monkeypatch):
    monkeypatch.setattr(hints, "advise", lambda *_: Advice((Hint(DRAW, HintReason.DRAW),)))
    game = api.deal(passes=2)
    assert api.act(game, "hint").ok()["message"] == "Draw, and see what comes."
    api.play(game, "draw " * 25)
    assert "a useful card lies further on" in api.act(game, "hint").ok()["message"]
