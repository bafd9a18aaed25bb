"""From text to words that should each be a card."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from games.rules.cards import BY_CODE, Cards, respell
from games.rules.decks import whole_deck
from games.rules.errors import Fault, UnreadableError

SEPARATORS = re.compile(r"""[\s,;"'`“”„‘’«»()\[\]{}<>]+""")
UNKNOWN_CARD = re.compile(r"\?+|(?:##)+")
_CODE = re.compile("([A2-9TJQK][CDHS])")


class Written(NamedTuple):
    """A card in a column, as yet unread."""

    word: str
    is_marked_down: bool = False


def words_of(text: str) -> list[str]:
    """Each card as its code, and whatever else stands among them as it was typed."""
    words = []
    for typed in SEPARATORS.split(text):
        if typed in BY_CODE:
            words.append(typed)
        elif respelt := respell(typed):
            parts = _CODE.split(respelt)
            # One card inside a word is chance, as the JS in "json".
            is_cards = len(parts) > 3 or respelt in BY_CODE
            words += filter(None, parts) if is_cards else [typed]
    return words


def marked(text: str) -> list[Written]:
    """The words of `text`, of which those in `<…>` are face down."""
    return [
        Written(word, part.startswith("<"))
        for part in re.split("(<[^>]*>?)", text)
        for word in words_of(part)
    ]


def deck_of(words: Sequence[str]) -> Cards:
    """The cards, if `words` are each card once. Otherwise raises `UnreadableError`."""
    unreadable = [word for word in words if word not in BY_CODE]
    if unknown := [word for word in unreadable if UNKNOWN_CARD.fullmatch(word)]:
        raise UnreadableError((Fault.UNKNOWN_CARDS, unknown[0][:2]))
    return whole_deck([BY_CODE[word] for word in words if word in BY_CODE], unreadable)
