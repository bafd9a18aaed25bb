"""Deals and positions in every form that lists piles."""

import json
import random
from contextlib import suppress
from itertools import islice

import pytest

from games.rules import (
    ALL_CARDS,
    Fault,
    Order,
    Rules,
    UnreadableError,
    deal,
    format_deck,
    legal_moves,
    parse_deck,
    parse_line,
    parse_position,
    play,
    play_line,
)
from tests.data import rows, shuffled
from tests.games.rules.writing import (
    DEAL_WRITERS,
    DIGITS,
    POSITION_WRITERS,
    PYSOL,
    json_piles,
    labelled_piles,
    numbered_piles,
    positions,
    talon_board,
    unlabelled_piles,
)

INPUTS = {row["name"]: row for row in rows("inputs")}
BOARDS = list(positions(50))
OPENING = deal(ALL_CARDS)
PILES = unlabelled_piles(OPENING).splitlines()


def faults_of(text):
    with pytest.raises(UnreadableError) as error:
        parse_deck(text)
    return [fault for fault, _ in error.value.faults]


def in_lines(sizes):
    cards = iter(ALL_CARDS)
    return "\n".join(format_deck(islice(cards, size)) for size in sizes)


@pytest.mark.parametrize("name", INPUTS)
def test_files_from_other_programs(name):
    text, deck = INPUTS[name]["text"], parse_deck(INPUTS[name]["deck"])
    if name == "columns-in-one-line.txt":
        assert parse_deck(text, Order.COLUMNS) == deck
        assert format_deck(parse_deck(text)) == text.strip()
    elif name == "waste-before-arrow.txt":
        assert parse_position(text).board == play_line(deal(deck), parse_line("draw"), Rules(3))[0]
        assert faults_of(text) == [Fault.CARDS_PLAYED]
    elif name == "bare-number.txt":
        assert faults_of(text) == [Fault.NO_SCHEME]
        assert parse_deck(f"greenfelt:{text}") == deck
    else:
        assert parse_deck(text) == parse_deck(text, Order.COLUMNS) == deck
        assert parse_deck(f"# one\r\n{text.rstrip()}  // two\r\n## AS is the key") == deck


@pytest.mark.parametrize("write", POSITION_WRITERS + DEAL_WRITERS)
def test_any_deal_is_read_back(write):
    for deck in map(shuffled, range(10)):
        assert parse_deck(write(deal(deck))) == deck


@pytest.mark.parametrize("write", POSITION_WRITERS)
def test_any_position_is_read_back(write):
    assert any(board.is_won for board in BOARDS)
    assert [parse_position(write(board)).board for board in BOARDS] == BOARDS


@pytest.mark.parametrize("write", POSITION_WRITERS + DEAL_WRITERS)
def test_a_damaged_board_is_refused_or_still_the_same(write):
    chance, refused = random.Random(0), 0
    for board in BOARDS if write in POSITION_WRITERS else [OPENING] * 40:
        lines = write(board).splitlines()
        at = chance.randrange(len(lines))
        words = lines[at].split() or [""]
        spoilt = chance.choice([[], [lines[at]] * 2, [" ".join(words[:-1])], [lines[at] + " 7H"]])
        try:
            assert parse_position("\n".join(lines[:at] + spoilt + lines[at + 1 :])).board == board
        except UnreadableError:
            refused += 1
    assert refused > 10


@pytest.mark.parametrize("write", DEAL_WRITERS)
def test_a_form_that_cannot_show_a_position_never_passes_it_for_another(write):
    for seed in range(30):
        board = deal(shuffled(seed))
        for move in legal_moves(board, Rules()):
            after, _ = play(board, move, Rules())
            with suppress(UnreadableError):
                assert parse_position(write(after)).board == after


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(PILES[-1:] + PILES[:-1]),
        "\n".join(PILES).replace(" AS ", "\nAS "),
        "\n".join(PILES).replace(" ", ","),
        *(between.join(PILES) for between in ("; ", " | ", ", ", " / ", "\t", "  ")),
        json.dumps([pile.split() for pile in PILES], indent=1),
        " ".join(PYSOL.splitlines()[1:] + PILES[-1:]),
        "\n".join(PYSOL.splitlines()[:0:-1] + PILES[-1:]),
    ],
)
def test_piles_with_no_labels_are_never_a_plain_list(text):
    assert parse_deck(text) == ALL_CARDS


@pytest.mark.parametrize(
    "sizes",
    [[7, 6, 5, 4, 3, 2, 1, 24], [7] * 7 + [3], [28, 24], [13] * 4, [8, 8, 8, 4, 12, 12]],
)
def test_a_plain_list_keeps_its_meaning_over_several_lines(sizes):
    assert parse_deck(in_lines(sizes)) == ALL_CARDS


def test_a_deck_can_be_pasted_as_the_command_prints_it():
    assert parse_deck(f"  Deck:  {in_lines([24, 24, 4])}") == ALL_CARDS


@pytest.mark.parametrize(
    "sizes", [[3, 5, 4, 6, 7, 9, 6, 12], [1, 2, 3, 4, 5, 6, 8, 20, 3], [20, 4, 9, 5, 6, 8]]
)
def test_the_unlabelled_piles_of_a_game_in_progress_are_no_plain_list(sizes):
    assert faults_of(in_lines(sizes)) == [Fault.UNLABELLED_PILES]


def test_a_position_with_its_longest_pile_first_is_turned_round():
    board, _ = play_line(OPENING, parse_line("AC AD draw"), Rules())
    text = json.loads(json_piles(board))
    text["tableau piles"].reverse()
    assert parse_position(json.dumps(text)).board == board


def test_a_file_may_give_the_draw_and_the_passes():
    assert parse_position(labelled_piles(OPENING))[1:] == (3, None)
    assert parse_position(INPUTS["saved-game.kpat"]["text"]).draw == 1
    assert parse_position('{"deck": "pysolfc:1", "draw": "3", "passes": 2}')[1:] == (3, 2)


@pytest.mark.parametrize("unknown", ["?", "??", "##"])
@pytest.mark.parametrize("write", [talon_board, json_piles, numbered_piles, unlabelled_piles])
def test_an_unknown_card_is_refused_as_such(unknown, write):
    text = write(OPENING)
    for hidden in ("3C", "9C", "3c", "9c"):
        text = text.replace(hidden, unknown)
    assert faults_of(text) == [Fault.UNKNOWN_CARDS]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Dear diary, today was as good as any", Fault.NOT_A_DEAL),
        (" ".join(str(card)[::-1] for card in ALL_CARDS[1:]) + " AC", Fault.NOT_A_CARD),
        (f"{format_deck(ALL_CARDS)}\n" * 2, Fault.SEVERAL_DEALS),
        ("AS " * 6000, Fault.NOT_A_DEAL),
        (talon_board(OPENING).replace("==>", ">"), Fault.STRAY_LINE),
        (numbered_piles(OPENING).replace("\n 4: ", " "), Fault.COLUMN_COUNT),
        (PYSOL * 2, Fault.SEVERAL_DEALS),
        (f"Deal: {DIGITS}\n" * 2, Fault.SEVERAL_DEALS),
        (f"{labelled_piles(OPENING)}\n" * 2, Fault.SEVERAL_DEALS),
        (f"{numbered_piles(OPENING)}\n" * 2, Fault.SEVERAL_DEALS),
        (
            '<?xml version="1.0"?><kpat-game game-type="spider" deal-number="1"/>',
            Fault.NOT_KPATIENCE,
        ),
        ("\n".join(["Stock: " + PILES[-1], *PILES[:-1]]), Fault.STRAY_LINE),
        ("\n".join(f"{at}: {pile}" for at, pile in enumerate(PILES, 1)), Fault.STRAY_LINE),
        (PYSOL.replace("Talon: 3H 4H", "Waste: 3H 4H\nTalon:"), Fault.STRAY_LINE),
        ("\n".join(PILES).replace("AC\n", "AC KS\n").removesuffix("KS"), Fault.UNLABELLED_PILES),
        ("Foundations: C-A\n" + PYSOL.replace("AC\n", ""), Fault.COLUMN_COUNT),
        (PYSOL.replace("KS\nAC", "KS AC\n:"), Fault.TALON_SIZE),
        (PYSOL.replace("<9C>", "9C"), Fault.NOT_A_RUN),
        (PYSOL.replace("<3C>", "3C"), Fault.NOT_A_RUN),
        (PYSOL.replace(" KS\n", "\n").replace("<7C>", "<KS> <7C>"), Fault.TOO_MANY_FACE_DOWN),
        (labelled_piles(OPENING).replace("Count: 3", "Count: 2"), Fault.NOT_A_DRAW),
    ],
)
def test_text_that_cannot_be_read_gets_one_true_message(text, fault):
    assert faults_of(text) == [fault]
