"""Reading a deal in any format, which is recognised by its shape."""

from typing import NamedTuple

from games.rules.cards import Cards
from games.rules.errors import Fault, UnreadableError, quoted
from games.rules.formats import card_list, deal_numbers, digits, pile_lists, pysol, solvitaire
from games.rules.formats.card_list import Order
from games.rules.formats.piles import Setup, as_dealt, with_options
from games.rules.formats.words import without_comments

# A solver's printout is tried first, or the remarks around it could be taken for another format.
_LONG_FORMS = (solvitaire.read, digits.read, deal_numbers.read, pile_lists.read_numbered)
_SHORT_FORMS = (
    pile_lists.read_named,
    pysol.read,
    card_list.read_lettered_board,
    pile_lists.read_unlabelled,
)
_LONGEST_SHORT_FORM = 10_000  # without its white space: a board takes about 300


class NamedDeal(NamedTuple):
    """A deck, with the rules and the number that its text gives. None means that it gives none."""

    deck: Cards
    draw: int | None
    passes: int | None
    number: str | None  # such as `kpatience:24`


def parse_position(text: str, order: Order = Order.ROWS) -> Setup:
    """Read a deal or a game in progress in any known form, or raise `UnreadableError`.

    `order` matters only to a plain list of cards, which looks the same in either order.
    """
    if setup := card_list.read_canonical(text, order):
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
    return _fresh_deck(parse_position(text, order))


def parse_deal(text: str, order: Order = Order.ROWS) -> NamedDeal:
    """`parse_deck`, with the draw, the pass limit and the deal's number if the text gives them."""
    setup = parse_position(text, order)
    text = without_comments(text)
    if row := solvitaire.row_with_deck(text):
        text = without_comments(row[0])
    named = deal_numbers.number_in(text)
    number = named.checked()[0] if named else None
    return NamedDeal(_fresh_deck(setup), setup.draw, setup.passes, number)


def _fresh_deck(setup: Setup) -> Cards:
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
    if setup := card_list.read_canonical(text, order):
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
