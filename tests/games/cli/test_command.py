import json
import os
import pty
import re
import select
import signal
import subprocess
import sys
import termios
from contextlib import suppress

import pytest

from games.cli import command
from games.rules import (
    Card,
    Move,
    Pile,
    Rules,
    format_deck,
    parse_deck,
    parse_line,
    parse_position,
    play_line,
)
from tests.data import position, rows
from tests.games.rules.writing import as_pysol, labelled_piles
from tests.servers import KOSYNKA

pytestmark = pytest.mark.databaseless

WON = next(row for row in rows("solved") if row["draw"] == 1)
LOST = next(row for row in rows("lost") if row["draw"] == 1)


@pytest.fixture
def solve(tmp_path, capsys, monkeypatch):
    """The command in this process: its status, output and errors."""
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def run(lines, *arguments):
        (tmp_path / "deals.txt").write_text("\n".join(lines))
        return command.main([*arguments, str(tmp_path / "deals.txt")]), *capsys.readouterr()

    return run


def results(output):
    return [json.loads(line) for line in output.splitlines()]


def moves_in(result):
    return [
        Move(Pile(move["from"]), move["card"] and Card.parse(move["card"]), Pile(move["to"]))
        for move in result["solution"] or ()
    ]


def test_json_comes_in_input_order_with_solutions_that_win(solve):
    known = [row for row in rows("lost")[-6:] + rows("solved")[-6:] if row["draw"] == 3]
    status, output, _ = solve([row["deck"].lower() for row in known], "--json", "--draw", "3")
    assert status == 0
    for row, result in zip(known, results(output), strict=True):
        assert list(result) == ["deck", "draw", "verdict", "nodes", "ms", "solution"]
        assert all(result[field] == row[field] for field in ("deck", "draw", "verdict"))
        assert (result["solution"] is None) == (row["verdict"] == "lost")
        board, rules = position(row)
        moves = moves_in(result)
        assert play_line(board, moves, rules)[0].is_won == bool(moves)


def test_a_person_can_play_what_is_printed(solve):
    _, output, _ = solve([as_pysol(parse_deck(WON["deck"])), LOST["deck"]])
    won, lost, summary = output.split("\n\n")
    notation = re.sub(r"draw\*(\d+)", lambda run: "draw " * int(run[1]), won.split("Moves:")[1])
    board, rules = position(WON)
    assert play_line(board, parse_line(notation), rules)[0].is_won
    assert won.startswith(f"Lines 1-8, draw 1: winnable in {len(notation.split())} moves")
    assert lost.startswith("Line 9, draw 1: lost")
    assert summary == "2 deals: 1 winnable, 1 lost, 0 unknown.\n"


def test_a_bad_line_is_reported_and_the_others_are_solved(solve):
    short = format_deck(parse_deck(WON["deck"])[:31])
    status, output, errors = solve([LOST["deck"], "", short, WON["deck"]], "--json")
    assert status == 1
    assert [result["verdict"] for result in results(output)] == ["lost", "winnable"]
    assert "kosynka: line 3: A deck has 52 cards, and this one has 31." in errors


def test_a_small_budget_leaves_a_deal_unknown(solve):
    status, output, _ = solve([LOST["deck"]], "--json", "--nodes", "1,000")
    (result,) = results(output)
    assert (status, result["verdict"], result["solution"]) == (0, "unknown", None)
    assert 900 < result["nodes"] <= 1000


@pytest.mark.parametrize(("arguments", "draws"), [((), [3, 1]), (("--draw", "1"), [1, 1])])
def test_the_option_overrules_a_rows_own_draw(solve, arguments, draws):
    lines = [json.dumps({"deck": LOST["deck"], "draw": 3}), LOST["deck"]]
    assert [result["draw"] for result in results(solve(lines, "--json", *arguments)[1])] == draws


@pytest.mark.parametrize(
    "option", ["--draw=2", "--nodes=0", "--nodes=-5", "--nodes=1,5", "--passes=0", "--order=any"]
)
def test_a_bad_option_is_named(solve, capsys, option):
    with pytest.raises(SystemExit, match="2"):
        solve([WON["deck"]], option)
    assert f"argument {option.partition('=')[0]}" in capsys.readouterr().err


def test_a_game_in_progress_is_solved_from_where_it_stands_and_can_be_solved_again(solve):
    board, _ = position(WON | {"line": " ".join(WON["solution"].split()[:90])})
    text = labelled_piles(board).replace("Count: 3", "Count: 1")
    _, output, _ = solve([text], "--json")
    (result,) = results(output)
    assert result["deck"] is None
    assert play_line(board, moves_in(result), Rules())[0].is_won
    assert results(solve([output], "--json")[1])[0]["solution"] == result["solution"]
    printed = solve([text])[1]
    assert parse_position(printed.split("Board:")[1].split("Moves:")[0]).board == board


def test_a_pass_limit_is_kept_to(solve):
    known = rows("one_pass")
    _, output, _ = solve([row["deck"] for row in known], "--json", "--passes", "1")
    assert {row["verdict"] for row in known} == {"winnable", "lost"}
    for row, result in zip(known, results(output), strict=True):
        assert (result["verdict"], result["passes"]) == (row["verdict"], 1)
        board, rules = position(row)
        assert play_line(board, moves_in(result), rules)[0].is_won == (row["verdict"] == "winnable")
    assert "draw 1, 1 pass: lost" in solve(output.splitlines())[1]


def test_the_three_efforts(solve):
    (verdict,), (usual,), (shortest,) = (
        results(solve([WON["deck"]], "--json", *effort)[1])
        for effort in (["--verdict-only"], [], ["--shortest"])
    )
    assert (verdict["verdict"], verdict["solution"]) == ("winnable", None)
    assert len(shortest["solution"]) <= len(usual["solution"])
    assert play_line(position(WON)[0], moves_in(shortest), Rules())[0].is_won
    assert "Line 1, draw 1: winnable (" in solve([WON["deck"]], "--verdict-only")[1]


def test_cards_by_column(solve):
    row = next(row for row in rows("inputs") if row["name"] == "columns-in-one-line.txt")
    _, output, _ = solve([row["text"]], "--json", "--verdict-only", "--order", "columns")
    assert results(output)[0]["deck"] == row["deck"]


def test_several_files_are_named_and_a_missing_one_stops_nothing(solve, tmp_path):
    arguments = [str(tmp_path / "absent"), "--json", "pysolfc:24", "--verdict-only"]
    status, output, errors = solve([WON["deck"], "what?"], *arguments)
    assert [row["file"] for row in results(output)] == ["pysolfc:24", str(tmp_path / "deals.txt")]
    assert status == 1
    assert "absent: No such file" in errors
    assert "deals.txt, line 2: Not a deal" in errors


def test_a_deal_may_stand_in_place_of_a_file(solve):
    _, output, errors = solve([], "--json", "--verdict-only", WON["deck"], LOST["deck"][3:], "24")
    assert [row["deck"] for row in results(output)] == [WON["deck"]]
    assert f"Missing cards: {LOST['deck'][:2]}" in errors
    assert "pysolfc:24" in errors


def test_it_works_where_there_is_no_sigpipe(solve, monkeypatch):
    monkeypatch.delattr(signal, "SIGPIPE")
    assert solve([WON["deck"]], "--verdict-only")[0] == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")
def test_it_answers_while_the_input_is_open_and_in_little_memory():
    """Each thread takes address space, so the machine is given many cores."""
    cores = "import os; os.sched_getaffinity = lambda _: range(64)"
    program = [sys.executable, "-c", f"{cores}; from config.cli import main; exit(main())"]
    limited = ["sh", "-c", 'ulimit -v 700000; exec "$@"', "sh", *program, "solve", "--json"]
    with subprocess.Popen(limited, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(f"{WON['deck']}\n".encode() * 16)
        process.stdin.flush()
        assert select.select([process.stdout], [], [], 300)[0]
        assert json.loads(process.stdout.readline())["verdict"] == "winnable"
        process.stdin.close()
        assert len(process.stdout.readlines()) == 15
    assert process.returncode == 0


def test_empty_input_is_an_error():
    done = subprocess.run([*KOSYNKA, "solve"], input="\n", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert "no deal in the input" in done.stderr


def test_it_needs_no_database_and_shows_progress_only_on_a_terminal(solve, tmp_path):
    assert "deal/s" not in solve([WON["deck"]] * 3)[2]
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    done = subprocess.run(
        [*KOSYNKA, "solve", "--json"],
        input=f"{WON['deck']}\r\n".encode("utf-16") * 3,
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"KOSYNKA_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": "none"},
    )
    os.close(terminal)
    shown = b""
    with os.fdopen(screen, "rb", buffering=0) as stream, suppress(OSError):
        while piece := stream.read(4096):
            shown += piece
    assert (done.returncode, len(results(done.stdout))) == (0, 3)
    assert b"/3 [" in shown
    assert not (tmp_path / "data").exists()


def test_a_closed_pipe_ends_it_quietly():
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*KOSYNKA, "solve"], **streams) as process:
        process.stdout.close()
        _, errors = process.communicate(LOST["deck"].encode())
    assert process.returncode == -signal.SIGPIPE
    assert b"Error" not in errors


def test_commands_that_do_not_solve_do_not_load_numba():
    program = "import sys, django, games.cli.command; django.setup(); import config.urls"
    check = "; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program + check]).returncode == 0


def test_an_address_gives_its_draw_unless_an_option_does(capsys, monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    for options, expected in (([], (3, "lost")), (["--draw=1"], (1, "winnable"))):
        assert command.main(["--json", *options, "https://greenfelt.net/klondike3?game=90"]) == 0
        [result] = results(capsys.readouterr().out)
        assert (result["draw"], result["verdict"]) == expected


def test_an_unknown_scheme_gets_the_list_of_schemes(capsys, monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    assert command.main(["microsoft:5"]) == 1
    assert "greenfelt:5, klondike-solver:5" in capsys.readouterr().err
