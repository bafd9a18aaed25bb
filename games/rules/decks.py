"""Decks: 52 cards in dealing order."""

from collections import Counter
from collections.abc import Iterable, Sequence

from games.rules.cards import ALL_CARDS, Card, Cards, codes, fault_in
from games.rules.errors import Fault, UnreadableError, quoted

_EVERY_CARD = frozenset(ALL_CARDS)
_MOST_NAMED = 10
_MOST_SLIPS = 3


def whole_deck(cards: Sequence[Card], unreadable: Sequence[str] = ()) -> Cards:
    """`cards`, if they are each card once. Otherwise raises `UnreadableError`."""
    if len(cards) == len(ALL_CARDS) and not unreadable and set(cards) == _EVERY_CARD:
        return tuple(cards)
    counts = Counter(cards)
    if len(counts) == len(ALL_CARDS) and min(counts.values()) == max(counts.values()) > 1:
        raise UnreadableError((Fault.SEVERAL_DEALS, str(counts[cards[0]])))
    faults = []
    for fault in (Fault.CYRILLIC, Fault.NOT_A_CARD):
        if words := [word for word in dict.fromkeys(unreadable) if fault_in(word) is fault]:
            more = ", …" if len(words) > _MOST_NAMED else ""
            faults.append((fault, ", ".join(map(quoted, words[:_MOST_NAMED])) + more))
    if len(cards) != len(ALL_CARDS) and not unreadable:
        faults.append((Fault.DECK_SIZE, str(len(cards))))
    if repeated := [card for card, count in counts.items() if count > 1]:
        faults.append((Fault.REPEATED, format_deck(repeated)))
    missing = [card for card in ALL_CARDS if card not in counts]
    # Beyond a few typing slips, the cards are most likely there, in a spelling that we do not read.
    if cards and missing and (not unreadable or len(missing) <= _MOST_SLIPS):
        faults.append((Fault.MISSING, format_deck(missing)))
    raise UnreadableError(*faults)


def format_deck(cards: Iterable[Card]) -> str:
    return " ".join(codes(cards))
