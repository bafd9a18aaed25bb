"""Counting the real moves of an outline, draws and hops included, fast enough to try thousands."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from games.rules import Board, Rules
from games.rules.bitboards import (
    BIT,
    DECK,
    FIRST_TWINS,
    KINGS,
    awaited,
    empty_columns,
    guests,
    hosts,
    lowest,
    number,
    size,
    top_cards,
    twins,
    with_twins,
)
from games.solver.jit import inlined
from games.solver.positions import (
    ALL_PRUNING,
    Layout,
    Numbers,
    Position,
    anchors_of,
    lay_out,
    placed_cards,
)
from games.solver.solution import CARD_NUMBER, TO_FIRST_TWIN, TO_SECOND_TWIN
from games.solver.talon import draws_to, reach

_MOST_PUT_OFF = 12


class Opening(NamedTuple):
    """The board that outlines start from. Unlike the search, it knows which card lies on which."""

    layout: Layout
    position: Position
    covered: int  # face-up cards with a card on them
    talon: int
    first_hosts: Numbers  # by card number: the face-up card that it lies on, if any
    hosts: Numbers  # the same, as the count goes on


def opening_of(board: Board, rules: Rules) -> Opening:
    layout, position = lay_out(board, rules, ALL_PRUNING, len(board.talon))
    first_hosts, later_hosts = np.zeros((2, len(BIT)), np.int64)
    for _, up in board.tableau:
        for host, guest in pairwise(up):
            first_hosts[BIT[guest].bit_length() - 1] = BIT[host]
    covered, talon = int(first_hosts.sum()), int(layout.order.sum())
    return Opening(layout, position, covered, talon, first_hosts, later_hosts)


@inlined
def count_moves(
    opening: Opening, outline: Numbers, played: Numbers, allowed: int
) -> tuple[int, int]:
    """The real moves that `outline` takes, and how many plays it wrote to `played`.

    A play that cannot be made yet is put off until it can, and one that changes nothing is
    dropped. Unless the outline wins within `allowed` moves, both numbers are 0. It is used up.
    """
    layout, (unmoved, foundation, waste), covered, talon, first_hosts, host_of = opening
    for at in range(len(host_of)):
        host_of[at] = first_hosts[at]
    anchors = anchors_of(layout, unmoved)
    # The plays that are put off gather at the front of `outline`.
    cost = length = read = put_off = at = 0
    while foundation != DECK:
        if at == put_off:
            if read == len(outline) or put_off > _MOST_PUT_OFF:
                return 0, 0
            outline[at] = outline[read]
            read += 1
            put_off += 1
        play = outline[at]
        which, goes_up = play & CARD_NUMBER, play < TO_FIRST_TWIN
        card, placed = 1 << which, placed_cards(unmoved, foundation)
        uncovered = (placed | anchors) & ~covered

        if not card & (foundation if goes_up else placed | anchors & layout.bottom_kings):
            earlier = size(talon & layout.earlier[which])
            in_reach = talon if reach(size(talon), waste, layout.draw) >> earlier & 2 else 0
            can_move = card & (in_reach | placed | anchors | top_cards(foundation)) != 0
            host = draws = 0
            if goes_up:
                has_place = card & awaited(foundation) & (~covered | twins(uncovered)) != 0
            elif card & KINGS:
                has_place = empty_columns(placed, anchors) > 0
            else:
                host = _chosen(with_twins(hosts(card)) & uncovered, play)
                has_place = host != 0
            if not can_move or not has_place:
                at += 1
                continue

            if goes_up and card & covered:
                guest = number(lowest(guests(card)))
                host_of[guest + (host_of[guest] != card)] = twins(card)
                covered ^= with_twins(card)
                cost += 1
            if card & talon:
                draws = draws_to(size(talon), waste, earlier + 1, layout.draw)
                talon, waste = talon ^ card, earlier
            if card & anchors:
                anchors ^= card | layout.beneath[which]
            covered ^= host_of[which] | host
            host_of[which] = host
            unmoved &= ~card
            foundation = foundation | card if goes_up else foundation & ~card
            played[length] = play
            length += 1
            cost += draws + 1
            if cost + size(DECK & ~foundation) > allowed:
                return 0, 0

        put_off -= 1
        for later in range(at, put_off):
            outline[later] = outline[later + 1]
        at = 0
    return cost, length


@inlined
def _chosen(free: int, play: int) -> int:
    return free & (~FIRST_TWINS if play & TO_SECOND_TWIN else FIRST_TWINS) or free
