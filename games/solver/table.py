"""The transposition table, which also holds the positions that wait to be searched.

Positions are compared in full, never by hash alone. Memory is taken as the table grows, and
returns to the system when it is dropped.
"""

import mmap
import sys
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from games.rules.bitboards import DECK, number
from games.solver.jit import compiled, inlined
from games.solver.positions import Layout, Numbers, Position
from games.solver.talon import dominates

# With its slots, a full table holds 512 MB.
MOST_POSITIONS = 1 << 24
_FIRST_ENTRIES, _SECOND_ENTRIES, _FIRST_SLOTS = 1 << 13, 1 << 20, 1 << 14
# A slot holds the number of an entry, and seven bits of its hash, which save most comparisons.
_NUMBER, _TAG = (1 << 24) - 1, 0x7F << 24
_SMALL_BYTES = 1 << 20
_ENTRY = np.dtype([("unmoved", "i8"), ("foundation", "i8"), ("parent", "i4"), ("below", "i4")])
_TALON_OFFSET_SHIFT = 52  # it is stored in the bits above the unmoved cards


class TranspositionTable(NamedTuple):
    entries: NDArray[Any]  # every position seen, numbered from 1; `below` links the search's stacks
    slots: NDArray[np.int32]  # a hash table of their numbers
    stored: Numbers  # one number: how many there are


def new_table() -> TranspositionTable:
    entries = np.empty(min(_FIRST_ENTRIES, MOST_POSITIONS), _ENTRY)
    return TranspositionTable(entries, np.zeros(_FIRST_SLOTS, np.int32), np.zeros(1, np.int64))


def grown(table: TranspositionTable, wanted: int) -> TranspositionTable | None:
    """The table with room for `wanted` more, or None if it or the system's memory is full."""
    entries, slots, stored = table
    needed = int(stored[0]) + wanted
    if needed >= MOST_POSITIONS:
        return None
    try:
        if needed >= len(entries):
            entries = zeros(min(max(4 * len(entries), _SECOND_ENTRIES), MOST_POSITIONS), _ENTRY)
            entries.view(np.int64)[: 3 * len(table.entries)] = table.entries.view(np.int64)
        if 2 * needed > len(slots):
            slots = zeros(len(slots) * (8 if len(slots) < 1 << 20 else 2), np.int32)
            refill_slots(TranspositionTable(entries, slots, stored))
    except (MemoryError, OSError):
        return None
    return TranspositionTable(entries, slots, stored)


def zeros(length: int, dtype: DTypeLike) -> NDArray[Any]:
    """A large array is mapped from the system: its pages cost nothing until they are written."""
    length_in_bytes = length * np.dtype(dtype).itemsize
    if length_in_bytes <= _SMALL_BYTES:
        return np.zeros(length, dtype)
    memory = mmap.mmap(-1, length_in_bytes, access=mmap.ACCESS_COPY)
    # Huge pages save a long search most of its page faults. The first part keeps small pages, since
    # a short search would spend its time zeroing a huge one.
    if sys.platform == "linux":
        with suppress(OSError):
            memory.madvise(mmap.MADV_HUGEPAGE, _SMALL_BYTES)
    return np.frombuffer(memory, dtype)


def path_to(table: TranspositionTable, entry: int) -> Numbers:
    """A row for each position from the first to that of `entry`."""
    numbers, parent_of = [entry], table.entries["parent"].item
    while parent := parent_of(numbers[-1]):
        numbers.append(parent)
    path = table.entries.take(numbers[::-1])
    packed = path["unmoved"]
    return np.array([packed & DECK, path["foundation"], packed >> _TALON_OFFSET_SHIFT]).T.copy()


@inlined
def has_room(table: TranspositionTable, wanted: int) -> bool:
    needed = table.stored[0] + wanted
    return bool(needed < len(table.entries) and 2 * needed <= len(table.slots))


@inlined
def position_in(table: TranspositionTable, entry: int) -> Position:
    packed = table.entries[entry].unmoved
    return Position(packed & DECK, table.entries[entry].foundation, packed >> _TALON_OFFSET_SHIFT)


@inlined
def remember(layout: Layout, table: TranspositionTable, position: Position, parent: int) -> int:
    """The number of a new entry for `position`, or 0 if it or a better one has been seen."""
    entries, slots, stored = table
    unmoved, foundation, talon_offset = position
    slot, tag = _slot_and_tag(unmoved, foundation, len(slots))
    while slots[slot]:
        other = slots[slot] & _NUMBER
        if slots[slot] & _TAG == tag and _is_as_good(layout, table, other, position):
            return 0
        slot = (slot + 1) & (len(slots) - 1)
    stored[0] += 1
    slots[slot] = stored[0] | tag
    entry = entries[stored[0]]
    entry.unmoved, entry.foundation = unmoved | talon_offset << _TALON_OFFSET_SHIFT, foundation
    entry.parent = parent
    return int(stored[0])


@inlined
def is_dominated(layout: Layout, table: TranspositionTable, entry: int) -> bool:
    """Whether a better position has been seen since this one."""
    slots, position = table.slots, position_in(table, entry)
    slot, tag = _slot_and_tag(position.unmoved, position.foundation, len(slots))
    while slots[slot]:
        other = slots[slot] & _NUMBER
        is_later = slots[slot] & _TAG == tag and other > entry
        if is_later and _is_as_good(layout, table, other, position):
            return True
        slot = (slot + 1) & (len(slots) - 1)
    return False


@inlined
def _is_as_good(layout: Layout, table: TranspositionTable, entry: int, position: Position) -> bool:
    unmoved, foundation, talon_offset = position_in(table, entry)
    is_alike = foundation == position.foundation and unmoved == position.unmoved
    return is_alike and dominates(layout, unmoved, talon_offset, position.talon_offset)


@compiled
def refill_slots(table: TranspositionTable) -> None:
    entries, slots, stored = table
    for at in range(1, stored[0] + 1):
        slot, tag = _slot_and_tag(entries[at].unmoved & DECK, entries[at].foundation, len(slots))
        while slots[slot]:
            slot = (slot + 1) & (len(slots) - 1)
        slots[slot] = at | tag


@inlined
def _slot_and_tag(unmoved: int, foundation: int, slots: int) -> tuple[int, int]:
    mixed = np.uint64(foundation) * np.uint64(0xC2B2AE3D27D4EB4F) >> np.uint64(7)
    mixed = (np.uint64(unmoved) ^ mixed) * np.uint64(0x9E3779B97F4A7C15)
    return int(np.int64(mixed >> np.uint64(64 - number(slots)))), int(np.int64(mixed)) >> 6 & _TAG
