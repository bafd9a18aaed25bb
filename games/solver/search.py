"""A search of every position that macro moves can reach, which can be paused and resumed.

Positions wait on one level for each number of unmoved cards. The search sweeps from the fullest
level to the emptiest, taking one position from each (a cyclic best-first search). Every sweep is
thus a dive from a fresh start, and one early mistake cannot use up the budget as it does depth
first. No position is searched twice, so proving a loss costs the same as in any other order.

Within a level the newest position goes first, and under a pass limit the one that has drawn least.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules.bitboards import highest, lowest, number, size
from games.solver.deadlocks import is_deadlocked
from games.solver.jit import compiled, inlined
from games.solver.movegen import MACROS_SHAPE, MOST_MACROS, list_macros, settle
from games.solver.positions import (
    PASS,
    Layout,
    Numbers,
    Position,
    Pruning,
    anchors_of,
    can_turn_over,
    waste_of,
)
from games.solver.table import (
    TranspositionTable,
    grown,
    has_room,
    is_dominated,
    new_table,
    path_to,
    position_in,
    remember,
)

_DEADLOCKS = int(Pruning.DEADLOCKS)
_LEVELS, _STACKS, _STACKS_A_PASS = 53, 63, 21

# The counters of a search. `_FILLED` has a bit for each level that is not empty.
_NODES, _FILLED, _LAST_LEVEL, _CUT_SHORT, _WINNER, _WANTED = range(6)


class Stop(IntEnum):
    WON = 0
    LOST = 1
    PAUSED = 2
    GAVE_UP = 3
    TABLE_FULL = 4


class Frontier(NamedTuple):
    """The positions that wait, in stacks. Each entry of the table names the one below it."""

    tops: NDArray[np.int32]  # by level and stack: the entry on top
    filled: Numbers  # by level: a bit for each stack that is not empty
    counters: Numbers


class Search:
    def __init__(self, layout: Layout, start: Position) -> None:
        self.layout, self._start = layout, start
        self.macros = np.empty(MACROS_SHAPE, np.int64)
        self._table = new_table()
        self._frontier = Frontier(
            np.zeros((_LEVELS, _STACKS), np.int32),
            np.zeros(_LEVELS, np.int64),
            np.zeros(6, np.int64),
        )

    @property
    def nodes(self) -> int:
        return int(self._frontier.counters[_NODES])

    def run(self, nodes: int) -> Stop:
        """Go on for at most `nodes` more. Where it pauses has no effect on what it finds."""
        until = self.nodes + nodes
        while True:
            stop = _sweep(self.layout, self._start, self._table, self._frontier, self.macros, until)
            if stop != Stop.TABLE_FULL:
                return Stop(stop)
            if not (table := grown(self._table, int(self._frontier.counters[_WANTED]))):
                return Stop.GAVE_UP
            self._table = table

    def winning_path(self) -> Numbers:
        """After `Stop.WON`, a row for each position from the start until no obstacle is left."""
        return path_to(self._table, int(self._frontier.counters[_WINNER]))


@compiled
def _sweep(
    layout: Layout,
    start: Position,
    table: TranspositionTable,
    frontier: Frontier,
    macros: Numbers,
    until: int,
) -> Stop:
    tops, filled, counters = frontier
    if not table.stored[0]:
        _push(layout, table, frontier, start, 0)
    while counters[_FILLED]:
        emptier = counters[_FILLED] & ((1 << counters[_LAST_LEVEL]) - 1)
        level = number(highest(emptier or counters[_FILLED]))
        stack = number(lowest(filled[level]))
        parent = tops[level, stack]
        position = position_in(table, parent)
        if not position.unmoved & layout.obstacles:
            counters[_WINNER] = parent
            return Stop.WON
        anchors, count = anchors_of(layout, position.unmoved), 0
        if not (layout.passes and _is_hopeless(layout, table, parent, anchors)):
            count = list_macros(layout, position, anchors, macros)
            if count > MOST_MACROS:
                counters[_CUT_SHORT] = True
            if counters[_NODES] + count > until:
                return Stop.PAUSED
            if not has_room(table, count):
                counters[_WANTED] = count
                return Stop.TABLE_FULL
            counters[_LAST_LEVEL] = level
            counters[_NODES] += count

        tops[level, stack] = table.entries[parent].below
        if not tops[level, stack]:
            filled[level] ^= 1 << stack
            if not filled[level]:
                counters[_FILLED] ^= 1 << level
        for row in range(count):
            _push(layout, table, frontier, settle(layout, anchors, macros, row), parent)
    return Stop.GAVE_UP if counters[_CUT_SHORT] else Stop.LOST


@inlined
def _is_hopeless(layout: Layout, table: TranspositionTable, entry: int, anchors: int) -> bool:
    """Whether the position can be dropped. These tests are worth their cost only under a limit."""
    if is_dominated(layout, table, entry):
        return True
    position = position_in(table, entry)
    is_tested = layout.pruning & _DEADLOCKS != 0 and not can_turn_over(
        layout, position.talon_offset
    )
    return is_tested and is_deadlocked(layout, position, anchors)


@inlined
def _push(
    layout: Layout, table: TranspositionTable, frontier: Frontier, position: Position, parent: int
) -> None:
    entry = remember(layout, table, position, parent)
    if entry:
        level, stack = size(position.unmoved), 0
        if layout.passes:
            drawn = min(waste_of(position.talon_offset), _STACKS_A_PASS - 1)
            stack = position.talon_offset // PASS * _STACKS_A_PASS + drawn
        table.entries[entry].below = frontier.tops[level, stack]
        frontier.tops[level, stack] = entry
        frontier.filled[level] |= 1 << stack
        frontier.counters[_FILLED] |= 1 << level
