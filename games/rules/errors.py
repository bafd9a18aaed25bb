"""The rules' two errors: input that cannot be read, and a move that is not allowed."""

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
    NOT_A_DEAL = (
        "Not a deal in any known form: {text}. Write 52 cards, a board, or a number such as "
        "pysolfc:24."
    )
    SEVERAL_DEALS = "The text holds {text} deals. Give one at a time."
    UNKNOWN_CARDS = (
        "Cards written as {text} are unknown. Every card must be given, face-down ones too."
    )
    NO_SCHEME = "A number means a different deal in each program. Write one of: {text}."
    NO_SUCH_NUMBER = "There is no deal with that number. The numbers are {text}."
    NOT_KPATIENCE = "This is not a game of Klondike that KPatience saved with its deal number."
    NOT_A_LETTERED_DEAL = (
        "A board with + before its face-up cards is read only as a fresh deal: rows of 7 to 1 "
        "cards, each starting with +, and then the stock."
    )
    STRAY_LINE = "It is not clear which pile this is, or which way it runs: {text}."
    UNLABELLED_PILES = (
        "These lines look like piles, of {text} cards. A deal has columns of 1 to 7 cards and a "
        "stock of 24; any other board needs a Talon: line."
    )
    COLUMN_COUNT = "A board has 7 columns, and this one has {text}. Write an empty one too."
    TALON_SIZE = "The stock and the waste hold 24 cards at most, and here they hold {text}."
    NOT_A_RUN = (
        "This is neither a fresh deal nor a game in progress: {text} cannot lie like that. "
        "Face-up cards go down in alternating colours, on top of those marked as face down."
    )
    TOO_MANY_FACE_DOWN = (
        "The columns have {text} face-down cards, and a deal leaves only 0, 1, 2, 3, 4, 5, 6."
    )
    NOT_A_DRAW = 'The "draw" must be 1 or 3, not {text}.'
    NOT_PASSES = 'The "passes" must be 1, 2, 3 or empty, not {text}.'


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
        self.reason = Refusal(reason)
        super().__init__(self.reason.value)


def quoted(text: str, limit: int = 20) -> str:
    """A piece of someone's input, short and printable enough for a message."""
    return repr(text if len(text) <= limit else text[:limit] + "…")
