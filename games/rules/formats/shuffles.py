"""How other programs turn a number into a deck. Each function gives it in our dealing order."""

import random
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from games.rules.cards import ACE, KING, Card, Cards, Suit

_WORD = 2**32 - 1
_COLUMNS = range(7)
_FIRST_PYSOLFC_OWN = 32_000  # lower numbers are Microsoft's deals


def kpatience(number: int) -> Cards:
    values = _microsoft(number)
    return tuple(_shuffled(_by_rank("CDHS"), lambda size: next(values) % size)[::-1])


def greenfelt(number: int) -> Cards:
    pack, state = _by_suit("CDHS"), number
    for _ in range(7):
        for at in range(len(pack)):
            state = state * 16807 % (2**31 - 1)
            _swap(pack, at, state % len(pack))
    return tuple(pack[::-1])


def solvitaire(number: int) -> Cards:
    twister = _mersenne_twister(number)

    def pick(size: int) -> int:
        while (picked := twister.getrandbits(32) // (2**32 // size)) >= size:
            pass
        return picked

    pack = _shuffled(_by_rank("CHSD"), pick)
    places = [column for row in _COLUMNS for column in reversed(_COLUMNS[row:])]
    return (*_in_rows(reversed(pack[:28]), places), *pack[28:])


def pysolfc(number: int) -> Cards:
    if number < _FIRST_PYSOLFC_OWN:
        return pysolfc_ms(number)
    generator = random.Random(number)
    return _dealt_by_pysolfc(_shuffled(_by_suit("CSHD"), lambda n: int(generator.random() * n)))


def pysolfc_ms(number: int) -> Cards:
    if number < 2**32:
        values = (value + (32768 if number >= 2**31 else 0) for value in _microsoft(number))
    else:
        values = (value + 1 for value in _microsoft(number - 2**32, bits=16))
    return _dealt_by_pysolfc(_shuffled(_by_rank("CDHS"), lambda size: next(values) % size))


def klondike_solver(number: int) -> Cards:
    pack = _by_suit("CDSH")
    values = islice(_klondike_solver_values(number), 1000, None)
    for _ in range(269):
        _swap(pack, next(values) % len(pack), next(values) % len(pack))
    return tuple(pack)


def _by_suit(suits: str) -> list[Card]:
    return [Card(rank, Suit(suit)) for suit in suits for rank in range(ACE, KING + 1)]


def _by_rank(suits: str) -> list[Card]:
    return [Card(rank, Suit(suit)) for rank in range(ACE, KING + 1) for suit in suits]


def _shuffled(pack: list[Card], pick: Callable[[int], int]) -> list[Card]:
    for at in range(len(pack) - 1, 0, -1):
        _swap(pack, at, pick(at + 1))
    return pack


def _swap(pack: list[Card], one: int, other: int) -> None:
    pack[one], pack[other] = pack[other], pack[one]


def _dealt_by_pysolfc(pack: list[Card]) -> Cards:
    """From the end and from the right: all the face-down cards, and then a face-up row."""
    places = [column for row in (*_COLUMNS[1:], 0) for column in reversed(_COLUMNS[row:])]
    return (*_in_rows(reversed(pack[24:]), places), *reversed(pack[:24]))


def _in_rows(cards: Iterable[Card], places: list[int]) -> list[Card]:
    """Our order for `cards` that were dealt to the columns in `places`."""
    columns: list[list[Card]] = [[] for _ in _COLUMNS]
    for card, place in zip(cards, places, strict=True):
        columns[place].append(card)
    return [column[row] for row in _COLUMNS for column in columns[row:]]


def _microsoft(state: int, bits: int = 15) -> Iterator[int]:
    while True:
        state = (state * 214013 + 2531011) & _WORD
        yield (state >> 16) % 2**bits


def _mersenne_twister(seed: int) -> random.Random:
    """Seeded as C++'s `mt19937`, which is not how Python seeds it."""
    words = [seed]
    for at in range(1, 624):
        words.append((1812433253 * (words[-1] ^ words[-1] >> 30) + at) & _WORD)
    twister = random.Random()
    twister.setstate((3, (*words, len(words)), None))
    return twister


def _klondike_solver_values(seed: int) -> Iterator[int]:
    def signed_shift(word: int, bits: int) -> int:
        return (word - 2**32 if word >> 31 else word) >> bits & _WORD

    value, mix, twist, steps = seed, 51651237, 895213268, 0
    while True:
        if steps == 50:
            value = 0x9417B3AF ^ seed ^ signed_shift(seed, 15)
        stirred = (twist - mix) & _WORD ^ twist ^ value ^ mix
        mix ^= twist ^ value
        value ^= (twist - mix) & _WORD
        twist ^= value ^ stirred
        value = (value ^ twist << 7 ^ signed_shift(mix, 16) ^ stirred << 8) & _WORD
        steps += 1
        yield value % 2**31
