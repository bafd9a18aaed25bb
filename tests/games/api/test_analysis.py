import os
import sys

import pytest
from django.db import connection

from games.models import Game
from games.rules import parse_line
from games.services import analysis as service
from games.services import playing
from games.solver import analysis
from games.solver.difficulty import grade
from tests.data import cases, rows


@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.parametrize("difficulty", [None, "easy", "medium", "hard"])
def test_a_winnable_deal_is_won_by_its_analysis(api, draw, difficulty):
    game = api.deal(
        draw=draw, **({"difficulty": difficulty} if difficulty else {"kind": "winnable"})
    )
    assert game["deal"] == {
        "kind": "winnable",
        "date": None,
        "ends_at": None,
        "difficulty": difficulty,
        "deck": None,
        "number": None,
    }
    stored = Game.objects.get()
    assert game["ranked"]
    assert difficulty in (None, grade(stored.board, stored.rules))

    answer = api.act(game, "analysis").ok()
    assert (answer["verdict"], answer["last_winnable"]) == ("winnable", None)
    won = api.act(game, "moves", {"moves": answer["solution"], "version": 0}).ok()
    assert (won["status"], won["unranked_reason"]) == ("won", "solver")
    assert api.act(game, "analysis").ok()["solution"] == []


def test_a_lost_game_can_go_back_to_its_last_winnable_move(api):
    found = 0
    for row in cases("stuck", "hint_card_back_down", "hint_split_run"):
        game = api.reach(row)
        answer = api.act(game, "analysis").ok()
        assert row["kind"] != "stuck" or (answer["verdict"], answer["solution"]) == ("lost", None)
        if (last := answer["last_winnable"]) is not None:
            api.act(game, "undo", {"to_move": last}).ok()
            assert api.act(game, "analysis").ok()["verdict"] == "winnable"
            api.act(game, "redo").ok()
            assert api.act(game, "analysis").ok()["verdict"] == "lost"
            found += 1
    assert found


def test_after_going_back_the_solvers_hints_win_with_one_search(api, monkeypatch):
    for row in cases("hint_card_back_down", "hint_split_run"):
        game = api.reach(row)
        answer = api.act(game, "analysis").ok()
        if answer["last_winnable"] is not None:
            break
    game = api.act(game, "undo", {"to_move": answer["last_winnable"]}).ok()
    api.act(game, "hint").ok()  # its plan must not be taken for a winning one
    while game["status"] == "active":
        hint = api.act(game, "hint", {"solver": True}).ok()
        monkeypatch.setattr("games.solver.solving.solve", None)
        game = api.act(game, "move", hint["move"]).ok()
    assert game["status"] == "won"


def test_a_solvers_hint_unranks_and_is_refused_on_a_secret_deal(api):
    game = api.deal(kind="winnable")
    assert api.act(game, "hint", {"solver": True}).ok()["move"] in game["legal_moves"]
    assert api.read(game)["unranked_reason"] == "solver"
    api.act(api.deal(kind="daily"), "hint", {"solver": True}).problem(409, "daily_in_progress")


def test_asking_after_the_end_is_free_and_an_earlier_reason_stands(api):
    game = api.act(api.deal(kind="winnable"), "abandon").ok()
    api.act(game, "analysis").ok()
    assert api.read(game) == game
    custom = api.deal(deck=rows("solved")[0]["deck"])
    api.act(custom, "analysis").ok()
    assert api.read(custom) == custom


def test_a_busy_solver_refuses_and_the_game_stays_ranked(api, monkeypatch):
    monkeypatch.setattr(service, "_WAIT_SECONDS", 0)
    game = api.deal(kind="winnable")
    with service.solver_slot():
        reply = api.act(game, "analysis")
        reply.problem(503, "unavailable")
        assert reply.headers["Retry-After"]
        assert api.play(game, "draw")["ranked"]
    api.act(game, "analysis").ok()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("body", [{}, {"version": 0}])
def test_a_move_during_the_search_is_not_held_up_and_starts_no_new_search(api, monkeypatch, body):
    game, read_line, lengths = api.deal(kind="winnable"), service.line_of, []

    def interrupted(searched):
        assert not connection.in_atomic_block
        lengths.append(searched.moves + 1)
        if len(lengths) == 1:
            stored = Game.objects.get()
            playing.make_moves(stored.player, stored.id, parse_line("draw"))
        return read_line(searched)

    monkeypatch.setattr(service, "line_of", interrupted)
    reply = api.act(game, "analysis", body)
    assert (reply.status, lengths, api.read(game)["ranked"]) == (
        (409, [1], True) if body else (200, [1], False)
    )


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a priority for each thread")
def test_the_search_alone_runs_at_a_low_priority(api, monkeypatch):
    analyse, usual, seen = analysis.analyse, os.nice(0), []

    def watched(line, rules):
        seen.append(os.nice(0))
        return analyse(line, rules)

    monkeypatch.setattr(analysis, "analyse", watched)
    api.act(api.reach(rows("solved")[0]), "analysis").ok()
    assert seen == [min(usual + 10, 19)]
    assert os.nice(0) == usual


def test_an_earlier_position_is_analysed_and_the_line_stays(api):
    row = rows("solved")[0]
    first = api.reach(row | {"line": " ".join(row["solution"].split()[:5])})
    game = api.play(first, "draw draw")
    answer = api.act(game, "analysis", {"to_move": 5}).ok()
    assert (answer["board"], api.read(game)["moves"]) == (first["board"], 7)
    assert api.act(game, "analysis", {"to_move": 7}).ok()["board"] == game["board"]
    assert "to_move" in api.act(game, "analysis", {"to_move": 8}).problem(400, "invalid")["errors"]
    api.act(game, "undo", {"to_move": 5, "version": game["version"]}).ok()
    assert api.act(game, "moves", {"moves": answer["solution"]}).ok()["status"] == "won"
