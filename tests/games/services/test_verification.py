import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from games.models import Deal, Game, Move
from games.services import verification
from tests.data import rows

SOLVED = rows("solved")[0]


@pytest.fixture
def game(api, clock):
    """Its log: 1-3 moves, 4-5 undos, 6 a redo."""
    game = api.play(api.deal(deck=SOLVED["deck"]), "draw draw draw")
    clock.advance(seconds=1)
    api.act(game, "undo", {"to_move": 1}).ok()
    return api.act(game, "redo").ok()


def verify():
    output = StringIO()
    call_command("verify_games", stdout=output)
    return output.getvalue()


def complaint():
    output = StringIO()
    with pytest.raises(CommandError, match="checked, 1 mismatched") as error:
        call_command("verify_games", stdout=output)
    assert error.value.returncode == 1
    return output.getvalue()


def test_games_of_every_sort_pass(api, game, clock, monkeypatch):
    monkeypatch.setattr(verification, "_GAMES_AT_ONCE", 3)
    monkeypatch.setattr(verification, "_ENTRIES_AT_ONCE", 5)
    for action, body in [("hint", {}), ("pause", {}), ("auto-collect", {"mode": "safe"})]:
        clock.advance(seconds=1)
        api.act(game, action, body).ok()
    api.act(api.play(game, "draw"), "undo", {"to_move": 0}).ok()
    assert api.play(game, SOLVED["solution"])["status"] == "won"
    api.deal()
    for draw in (1, 3):
        last = api.play(api.deal(draw=draw), "draw " * 26)
        clock.advance(seconds=1)
    api.act(last, "undo", {"to_move": 3}).ok()
    assert verify() == "Games: 4 checked, 0 mismatched.\n"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"board_text": "nonsense"}, "the board is not"),
        ({"moves": 3}, "moves is 3, not 2"),
        ({"undos": 0}, "undos is 0, not 2"),
        ({"sent_moves": 1}, "sent_moves is 1, not 4"),
        ({"log_length": 5}, "log_length is 5, not 6"),
        ({"line_top": 2}, "line_top is 2, not 6"),
        ({"redo_top": 0}, "redo_top is 0, not 4"),
        ({"status": "won"}, "status is won, but the log does not win"),
        ({"status": "abandoned"}, "ended_at does not agree"),
        ({"started_at": None}, "started_at does not agree"),
        ({"elapsed_ms": 5}, "elapsed_ms is 5, but the log ends at 1000"),
        ({"draw": 3}, "draw is 3, not 1"),
        ({"passes": 3}, "passes is 3, not None"),
        ({"score": 5}, "score is 5, not None"),
    ],
)
def test_a_changed_game_is_named(game, change, words):
    Game.objects.update(**change)
    assert re.match(f"Game {game['id']}: .*{words}", complaint())


@pytest.mark.parametrize(
    ("seq", "change", "words"),
    [
        (2, {"step_text": "stock|waste|KS||"}, "is not what its move does"),
        (2, {"step_text": "t1|fS|KS||"}, "is an illegal move"),
        (2, {"step_text": "t1|t2|||"}, "cannot be read"),
        (2, {"step_text": "KS QS"}, "cannot be read"),
        (2, {"action": "cheat"}, "has an unknown action"),
        (2, {"action": "redo"}, "does not redo"),
        (4, {"step_text": "waste|stock|KS||"}, "does not take back"),
        (5, {"below": 0}, "points at the wrong entry"),
        (6, {"elapsed_ms": 0}, "turns the clock back"),
        (3, None, "is missing"),
    ],
)
def test_a_changed_entry_is_named_without_a_card(game, seq, change, words):
    entry = Move.objects.filter(seq=seq)
    entry.update(**change) if change else entry.delete()
    said = complaint().removeprefix(f"Game {game['id']}: ")
    assert said.startswith(f"log entry {seq} {words}")
    assert not re.search("[A2-9TJQK][CDHS]", said)


def test_an_unreadable_deck_is_not_printed(game):
    Deal.objects.update(deck=F("deck")[2:])
    assert complaint() == f"Game {game['id']}: its deal cannot be read.\n"


def test_a_win_must_be_recorded_as_one_and_be_the_end(api):
    game = api.play(api.deal(deck=SOLVED["deck"]), SOLVED["solution"])
    Game.objects.update(status="abandoned")
    assert "but the log wins" in complaint()
    last = Move.objects.latest("seq")
    last.seq += 1
    last.save()
    assert f"log entry {game['moves'] + 1} comes after the win" in complaint()


@pytest.mark.parametrize("meanwhile", ["undo", "leave"])
def test_play_between_two_reads_raises_no_alarm(api, game, monkeypatch, meanwhile):
    read_logs = verification.stored_logs

    def late(games):
        monkeypatch.setattr(verification, "stored_logs", read_logs)
        api.act(game, "undo").ok() if meanwhile == "undo" else api.post("me/delete/").ok(204)
        return read_logs(games)

    monkeypatch.setattr(verification, "stored_logs", late)
    assert verify() == "Games: 1 checked, 0 mismatched.\n"


def test_a_wrong_score_or_a_pass_too_many_is_named(api):
    api.play(api.deal(deck=SOLVED["deck"], scoring="standard"), SOLVED["solution"])
    Game.objects.update(score=F("score") + 10)
    assert "score is" in complaint()
    Move.objects.filter(seq=2).update(score_before=77)
    assert "log entry 2 starts from the wrong score" in complaint()

    Game.objects.all().delete()
    api.play(api.deal(), "draw " * 25)
    Deal.objects.update(passes=1)
    assert "log entry 25 is an illegal move" in complaint()
