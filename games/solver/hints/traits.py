"""What the evaluation looks at in the columns. No trait depends on where a hidden card lies.

`outlook` says when a card *can move*, *could move* or is *free*.
"""

from typing import NamedTuple

from games.rules.bitboards import KINGS, fitting_on, hosts, lowest, number, size, twins, with_twins
from games.solver.hints.outlook import Outlook, above, awaited_hosts, free_cards
from games.solver.hints.state import DEPTH, DRAWS_NEXT, RolloutState
from games.solver.jit import inlined
from games.solver.positions import Numbers

_WHOLE = 16  # a share is counted in sixteenths


class Counts(NamedTuple):
    """The traits that are numbers."""

    constant: int
    plays_for_cards: int
    draws_next: int
    turns_up: int  # whether a card is about to be turned up
    turns_up_last: int  # whether that is its column's last face-down card
    turn_up_depth: int  # the face-down cards in that column
    has_empty_column: int
    empty_columns: int
    lone_face_down: int  # columns with one face-down card
    two_face_down: int
    face_down: int
    under_movable: int  # face-down cards under a cover that can move
    under_near: int  # under one that could move
    under_free: int
    share_under_free: int
    free_hidden_share: int
    stacked_pairs: int  # pairs of face-down cards that share a column
    under_stranded: int  # under one that is stranded
    under_kings: int
    king_covers: int
    hidden_kings: int
    talon_kings: int
    drawable_kings: int
    unseen_stock: int
    stock_size: int
    stock_is_empty: int
    waste_one_over: int  # whether the waste holds one card over a multiple of the draw
    waste_two_over: int


class CardTraits(NamedTuple):
    """The traits that are sets of cards. Each is counted in four bands of ranks."""

    foundation: int
    hidden: int
    talon: int
    covers: int
    deep_covers: int  # on three or more face-down cards
    bare_anchors: int  # on no face-down card
    open_cards: int  # of a type that is uncovered
    raisable: int  # in the columns, and can go up
    covered_awaited: int  # in the columns and awaited, but covered
    movable_anchors: int  # bare anchors that can move
    near_anchors: int  # bare anchors that could move
    movable_covers: int
    near_covers: int
    stranded_covers: int  # their hosts are both covered or raised
    deep_waiting_covers: int  # deep covers that could not move
    hidden_hosts: int  # hidden hosts of the covers that could not move
    talon_hosts: int  # the talon's hosts of covers
    movable_hidden: int
    near_hidden: int
    stranded_hidden: int
    hosted_by_hidden: int  # hidden cards with no host in the talon or uncovered
    spare: int  # in the talon, with the twin face up
    fitting_talon: int
    awaited_talon: int
    near_talon: int  # in the talon, and could go to a column
    could_rise: int  # known cards that could go up
    outrun_by_twin: int  # covers and hidden cards whose twin has taken a host
    paired: int  # covers and hidden cards whose twin is one too
    host_raised: int  # covers and hidden cards with a host on a foundation
    behind_hidden: int  # covers whose suit has a lower hidden card
    covered: int  # face up, of a type that is not uncovered
    behind_covered: int  # covers and hidden cards whose suit has a lower covered card
    stranded_behind_hidden: int  # stranded ones whose suit has a lower hidden card
    far_from_rising: int  # ones that could not fit, and whose suit has two lower hidden cards
    free_covers: int
    free_anchors: int  # bare ones
    free_hidden: int
    free_rising: int  # free to go up
    free_talon: int
    keys: int  # hidden cards that would free a cover


@inlined
def column_traits(
    state: RolloutState, outlook: Outlook, places: Numbers, draw: int, plays_for_cards: bool
) -> tuple[Counts, CardTraits]:
    foundation, up, anchors, covers, hidden, _, stock, drawable, _, pending = state
    is_open, empty, fits, due, could_fit, could_rise, talon = outlook
    movable, near = fits | (due & (is_open | ~up)), could_fit | could_rise
    stranded = ~KINGS & ~fitting_on(talon | hidden | is_open)
    bare, needy = anchors & ~covers, covers | hidden
    free_to_fit, free_to_rise = free_cards(state, outlook, talon)
    free, behind = free_to_fit | free_to_rise, above(hidden)
    depths, pairs = _depths(covers, places)
    ones, twos, fours = depths
    deep = (ones & twos) | fours
    turning = places[DEPTH, number(pending)] if pending > 0 else 0
    face_down, waste = _under(covers, depths) + turning, size(state.talon ^ stock)
    counts = Counts(
        constant=1,
        plays_for_cards=int(plays_for_cards),
        draws_next=int(pending == DRAWS_NEXT),
        turns_up=int(turning > 0),
        turns_up_last=int(turning == 1),
        turn_up_depth=turning,
        has_empty_column=int(empty > 0),
        empty_columns=empty,
        lone_face_down=size(ones & ~deep),
        two_face_down=size(twos & ~deep),
        face_down=face_down,
        under_movable=_under(movable, depths),
        under_near=_under(near, depths),
        under_free=_under(free, depths),
        share_under_free=_WHOLE * (_under(free, depths) + turning) // max(1, face_down),
        free_hidden_share=_WHOLE * size(hidden & free) // max(1, size(hidden)),
        stacked_pairs=pairs + turning * (turning - 1) // 2,
        under_stranded=_under(stranded, depths),
        under_kings=_under(KINGS, depths),
        king_covers=size(covers & KINGS),
        hidden_kings=size(hidden & KINGS),
        talon_kings=size(talon & KINGS),
        drawable_kings=size(drawable & KINGS),
        unseen_stock=size(hidden) - face_down,
        stock_size=size(stock),
        stock_is_empty=int(stock == 0),
        waste_one_over=int(waste % draw == 1),
        waste_two_over=int(waste % draw == 2),
    )
    return counts, CardTraits(
        foundation=foundation,
        hidden=hidden,
        talon=talon,
        covers=covers,
        deep_covers=deep,
        bare_anchors=bare,
        open_cards=up & is_open,
        raisable=up & is_open & due,
        covered_awaited=up & ~is_open & due,
        movable_anchors=bare & movable,
        near_anchors=bare & near,
        movable_covers=covers & movable,
        near_covers=covers & near,
        stranded_covers=covers & stranded,
        deep_waiting_covers=deep & ~near,
        hidden_hosts=hidden & hosts(with_twins(covers & ~near)),
        talon_hosts=talon & hosts(with_twins(covers)),
        movable_hidden=hidden & movable,
        near_hidden=hidden & near,
        stranded_hidden=hidden & stranded,
        hosted_by_hidden=hidden & ~fitting_on(talon | is_open),
        spare=talon & twins(up),
        fitting_talon=talon & fits,
        awaited_talon=talon & due,
        near_talon=talon & could_fit,
        could_rise=(talon | up) & could_rise,
        outrun_by_twin=needy & twins(up & ~anchors),
        paired=needy & twins(needy),
        host_raised=needy & fitting_on(foundation),
        behind_hidden=covers & behind,
        covered=up & ~is_open,
        behind_covered=needy & above(up & ~is_open),
        stranded_behind_hidden=needy & stranded & behind,
        far_from_rising=needy & ~could_fit & above(hidden & behind),
        free_covers=covers & free,
        free_anchors=bare & free,
        free_hidden=hidden & free,
        free_rising=free_to_rise,
        free_talon=talon & free,
        keys=hidden & awaited_hosts(covers & ~free, talon),
    )


@inlined
def _depths(covers: int, places: Numbers) -> tuple[tuple[int, int, int], int]:
    """The covers' depths in binary, a set for each digit from the lowest; and the stacked pairs."""
    ones = twos = fours = pairs = 0
    while covers:
        cover = lowest(covers)
        covers ^= cover
        depth = places[DEPTH, number(cover)]
        ones |= cover * (depth & 1)
        twos |= cover * (depth >> 1 & 1)
        fours |= cover * (depth >> 2 & 1)
        pairs += depth * (depth - 1) // 2
    return (ones, twos, fours), pairs


@inlined
def _under(cards: int, depths: tuple[int, int, int]) -> int:
    return size(cards & depths[0]) + 2 * size(cards & depths[1]) + 4 * size(cards & depths[2])
