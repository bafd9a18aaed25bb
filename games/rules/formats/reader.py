"""Telling the forms apart."""

from games.rules.cards import Cards
from games.rules.errors import Fault, UnreadableError, quoted
from games.rules.formats import (
    card_list,
    deal_numbers,
    digits,
    kpatience,
    labelled_piles,
    numbered_piles,
    pysol,
    solvitaire,
    unlabelled_piles,
)
from games.rules.formats.card_list import Order
from games.rules.formats.comments import without_comments
from games.rules.formats.piles import Setup, as_dealt, with_options

# A printout comes before the forms that the remarks around it could be taken for.
_LONG_FORMS = (kpatience.read, solvitaire.read, digits.read, deal_numbers.read, numbered_piles.read)
_SHORT_FORMS = (labelled_piles.read, pysol.read, unlabelled_piles.read)
_LONGEST_SHORT_FORM = 10_000  # without its white space: a board takes some 300


def parse_position(text: str, order: Order = Order.ROWS) -> Setup:
    """Read a deal or a game in progress in any known form, or raise `UnreadableError`.

    `order` matters only to a plain list of cards, whose look does not tell.
    """
    if setup := card_list.read_tidy(text, order):
        return setup
    text = without_comments(text)
    if row := solvitaire.row_with_deck(text):
        deck, draw, passes = row
        return with_options(_read(without_comments(deck), order), draw, passes)
    return _read(text, order)


def parse_deck(text: str, order: Order = Order.ROWS) -> Cards:
    """The deck, in dealing order, of the fresh deal that `parse_position` reads.

    Raises `UnreadableError`, naming the unreadable, repeated and missing cards, or saying that the
    text shows a game in progress.
    """
    setup = parse_position(text, order)
    board = setup.board
    if board.waste or board.collected:
        raise UnreadableError((Fault.CARDS_PLAYED, ""))
    if deck := setup.deck:
        return deck
    columns = [down + up for down, up in board.tableau]
    if not as_dealt(columns):
        raise UnreadableError((Fault.COLUMNS_CHANGED, ", ".join(str(len(c)) for c in columns)))
    turned_up = " ".join(str(card) for _, up in board.tableau for card in up[:-1])
    raise UnreadableError((Fault.TURNED_UP, turned_up))


def _read(text: str, order: Order) -> Setup:
    if setup := card_list.read_tidy(text, order):
        return setup
    for read in _LONG_FORMS:
        if setup := read(text):
            return setup
    if sum(map(len, text.split())) > _LONGEST_SHORT_FORM:
        raise UnreadableError((Fault.NOT_A_DEAL, quoted(text)))
    for read in _SHORT_FORMS:
        if setup := read(text):
            return setup
    return card_list.read(text, order)
