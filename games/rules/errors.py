"""The two ways the rules say no: "cannot read it" and "not allowed now"."""

from enum import StrEnum


class Fault(StrEnum):
    """What is wrong with a piece of input. Each value is its English message."""

    NOT_A_CARD = "Not a card: {text}. A card is a rank and a suit, such as 7H, TH or 10♥."
    CYRILLIC = (
        "Cyrillic letters in {text}. Cards are written in Latin letters: "
        "the ranks A23456789TJQK and the suits CDHS."
    )
    NOT_A_PILE = "Not a pile: {text}. The piles are stock, waste, t1 to t7, fC, fD, fH and fS."
    NOT_A_MOVE = "Not a move: {text}. Write draw, 7H>t4, AS>f, or a card alone for a tap."
    NOT_A_TYPED_MOVE = "Not a move: {text}. Write, for example, draw, 7h, 3 5, Q♥ to 4 or waste f."
    MIXED_ALPHABETS = (
        "The card in {text} mixes Latin and Cyrillic letters. Write, for example, Kh, кч or K♥."
    )
    TEN_OR_ACE = "The T in {text} could be a ten or a Russian ace. Write, for example, 10♥ or A♥."
    NOT_ENOUGH = "Name the card to move, or the one pile to move it from."
    NOT_A_BOARD = "Not a board: {text}."
    DECK_SIZE = "A deck has 52 cards, and this one has {text}."
    REPEATED = "Repeated cards: {text}."
    MISSING = "Missing cards: {text}."
    DIGIT_COUNT = "A deal in digits has 156 of them, three for each card, and this one has {text}."
    NOT_CARD_DIGITS = (
        "Not a card: {text}. In digits, a card is a rank, 01 to 13, and a suit, 1 to 4."
    )
    NOT_JSON = "Not valid JSON: the mistake is at character {text}."
    NOT_SOLVITAIRE = 'A deal in JSON needs "tableau piles", seven lists of cards, and a "stock".'
    CARDS_PLAYED = (
        "This is a game in progress, not a fresh deal: it has cards on the foundations "
        "or in the waste."
    )
    COLUMNS_CHANGED = (
        "This is a game in progress, not a fresh deal: its columns hold {text} cards "
        "instead of 1, 2, 3, 4, 5, 6, 7."
    )
    TURNED_UP = "This is a game in progress, not a fresh deal: {text} should be face down."


class UnreadableError(ValueError):
    """Input that names no card, pile, move or deck.

    `faults` pairs each kind of mistake with the text at fault, so a caller can translate them.
    """

    def __init__(self, *faults: tuple[Fault, str]) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return " ".join(fault.format(text=text) for fault, text in self.faults)


class Refusal(StrEnum):
    """Why a move is not allowed."""

    WRONG_RANK = "wrong_rank"
    WRONG_COLOUR = "wrong_colour"
    WRONG_SUIT = "wrong_suit"
    KING_ONLY = "king_only"
    ACE_FIRST = "ace_first"
    ONE_CARD_ONLY = "one_card_only"
    CARD_UNAVAILABLE = "card_unavailable"
    EMPTY_PILE = "empty_pile"
    WRONG_PILE = "wrong_pile"
    NO_PLACE = "no_place"
    NO_PASSES_LEFT = "no_passes_left"


class IllegalMoveError(ValueError):
    """A readable move that this board does not allow."""

    def __init__(self, reason: Refusal) -> None:
        super().__init__(reason.value)
        self.reason = Refusal(reason)

    def __reduce__(self) -> tuple[type["IllegalMoveError"], tuple[Refusal]]:
        return type(self), (self.reason,)


def quoted(text: str, limit: int = 20) -> str:
    """A piece of someone's input, short and printable enough for a message."""
    return repr(text if len(text) <= limit else text[:limit] + "…")
