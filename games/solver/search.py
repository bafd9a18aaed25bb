"""A search of every position that macro moves can reach, which can be paused and taken up again.

Positions wait on one stack for each number of unmoved cards. The search sweeps from the fullest
level to the emptiest, taking one position from each. Every sweep is thus a dive from a fresh
start, and one early mistake cannot use up the budget as it does depth first. No position is
searched twice, so proving a loss costs the same as in any other order.
"""

import mmap
import sys
from contextlib import suppress
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from games.rules.bitboards import DECK, highest, number, size
from games.solver.jit import compiled, inlined
from games.solver.movegen import MACROS_SHAPE, MOST_MACROS, list_macros, settle
from games.solver.positions import Layout, Numbers, Position, Pruning, anchors_of

# With its slots, a full search holds 512 MB.
MOST_POSITIONS = 1 << 24
_FIRST_SLOTS = 1 << 14
_SMALL_BYTES = 1 << 20
_ENTRY = np.dtype([("unmoved", "i8"), ("foundation", "i8"), ("parent", "i4"), ("below", "i4")])
_WASTE_SHIFT = 52  # the waste's size is kept above the unmoved cards
_BETTER_WASTE = int(Pruning.BETTER_WASTE)

# The counters of a search. LEVELS has a bit for each stack that is not empty.
STORED, NODES, LEVELS, LAST_LEVEL, CUT_SHORT, WINNER = range(6)


class Stop(IntEnum):
    WON = 0
    LOST = 1
    PAUSED = 2
    GAVE_UP = 3
    CROWDED = 4


class TranspositionTable(NamedTuple):
    entries: NDArray[Any]  # every position seen, numbered from 1
    slots: NDArray[np.int32]  # a hash table of their numbers
    stacks: Numbers  # for each level, the entry on top; each entry names the one below
    counters: Numbers


class Search:
    """Memory is taken as it is needed, and returns to the system when the search is dropped."""

    def __init__(self, layout: Layout, start: Position, most_nodes: int) -> None:
        self.layout = layout
        self.macros = np.empty(MACROS_SHAPE, np.int64)
        self._table = TranspositionTable(
            _zeros(min(most_nodes + 2, MOST_POSITIONS), _ENTRY),
            np.zeros(0, np.int32),
            np.zeros(53, np.int64),
            np.zeros(6, np.int64),
        )
        self._table.entries[1] = start.unmoved | start.waste << _WASTE_SHIFT, start.foundation, 0, 0
        level = start.unmoved.bit_count()
        self._table.stacks[level] = self._table.counters[STORED] = 1
        self._table.counters[LEVELS] = 1 << level
        self._add_slots()

    @property
    def nodes(self) -> int:
        return int(self._table.counters[NODES])

    def run(self, nodes: int) -> Stop:
        """Go on for at most `nodes` more. Where it pauses has no effect on what it finds."""
        until = self.nodes + nodes
        while (stop := _sweep(self.layout, self._table, self.macros, until)) == Stop.CROWDED:
            self._add_slots()
        return Stop(stop)

    def winning_path(self) -> Numbers:
        """After `Stop.WON`, a row for each position from the start until no obstacle is left."""
        entries, numbers = self._table.entries, [int(self._table.counters[WINNER])]
        parent_of = entries["parent"].item
        while parent := parent_of(numbers[-1]):
            numbers.append(parent)
        path = entries.take(numbers[::-1])
        packed = path["unmoved"]
        return np.array([packed & DECK, path["foundation"], packed >> _WASTE_SHIFT]).T.copy()

    def _add_slots(self) -> None:
        slots = len(self._table.slots)
        slots = max(slots * (8 if slots < 1 << 20 else 2), _FIRST_SLOTS)
        self._table = self._table._replace(slots=_zeros(slots, np.int32))
        _refill_slots(self._table)


def _zeros(length: int, dtype: DTypeLike) -> NDArray[Any]:
    """A large array is mapped from the system: its pages cost nothing until they are written."""
    if length <= _FIRST_SLOTS:
        return np.zeros(length, dtype)
    memory = mmap.mmap(-1, length * np.dtype(dtype).itemsize, access=mmap.ACCESS_COPY)
    # Large pages spare a long search most of its page faults. A short one would only clear them.
    if len(memory) > _SMALL_BYTES and sys.platform == "linux":
        with suppress(OSError):
            memory.madvise(mmap.MADV_HUGEPAGE, _SMALL_BYTES)
    return np.frombuffer(memory, dtype)


@compiled
def _sweep(layout: Layout, table: TranspositionTable, macros: Numbers, until: int) -> Stop:
    entries, slots, stacks, counters = table
    any_waste = layout.pruning & _BETTER_WASTE != 0
    while counters[LEVELS]:
        emptier = counters[LEVELS] & ((1 << counters[LAST_LEVEL]) - 1)
        level = number(highest(emptier or counters[LEVELS]))
        parent = stacks[level]
        packed, foundation = entries[parent].unmoved, entries[parent].foundation
        position = Position(packed & DECK, foundation, packed >> _WASTE_SHIFT)
        if not position.unmoved & layout.obstacles:
            counters[WINNER] = parent
            return Stop.WON
        anchors = anchors_of(layout, position.unmoved)
        count = list_macros(layout, position, anchors, macros)
        if count > MOST_MACROS:
            counters[CUT_SHORT] = True
        if counters[NODES] + count > until:
            return Stop.PAUSED
        if counters[STORED] + count >= len(entries):
            return Stop.GAVE_UP
        if 2 * (counters[STORED] + count) > len(slots):
            return Stop.CROWDED

        counters[LAST_LEVEL] = level
        counters[NODES] += count
        stacks[level] = entries[parent].below
        if not stacks[level]:
            counters[LEVELS] ^= 1 << level
        for row in range(count):
            _remember(table, settle(layout, anchors, macros, row), parent, any_waste)
    return Stop.GAVE_UP if counters[CUT_SHORT] else Stop.LOST


@inlined
def _remember(table: TranspositionTable, position: Position, parent: int, any_waste: bool) -> None:
    """Put `position` on its level's stack, unless it or a better one has been seen."""
    entries, slots, stacks, counters = table
    unmoved, foundation, waste = position
    slot = _slot(unmoved, foundation, len(slots))
    while slots[slot]:
        seen = entries[slots[slot]]
        if seen.foundation == foundation and seen.unmoved & DECK == unmoved:
            seen_waste = seen.unmoved >> _WASTE_SHIFT
            if seen_waste == waste or (any_waste and _draws_on_to(seen_waste, waste)):
                return
        slot = (slot + 1) & (len(slots) - 1)

    level = size(unmoved)
    counters[STORED] += 1
    counters[LEVELS] |= 1 << level
    entry = entries[counters[STORED]]
    entry.unmoved, entry.foundation = unmoved | waste << _WASTE_SHIFT, foundation
    entry.parent, entry.below = parent, stacks[level]
    slots[slot] = stacks[level] = counters[STORED]


@inlined
def _draws_on_to(waste: int, other: int) -> bool:
    """Whether drawing by three leads from one waste to the other, which so offers nothing new."""
    return other == 0 or (waste < other and (other - waste) % 3 == 0)


@inlined
def _slot(unmoved: int, foundation: int, slots: int) -> int:
    mixed = np.uint64(unmoved) ^ np.uint64(foundation) * np.uint64(0xC2B2AE3D27D4EB4F) >> np.uint64(
        7
    )
    return int(np.int64(mixed * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(64 - number(slots))))


@compiled
def _refill_slots(table: TranspositionTable) -> None:
    entries, slots, _, counters = table
    for at in range(1, counters[STORED] + 1):
        slot = _slot(entries[at].unmoved & DECK, entries[at].foundation, len(slots))
        while slots[slot]:
            slot = (slot + 1) & (len(slots) - 1)
        slots[slot] = at
