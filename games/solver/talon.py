"""Which cards of the talon can be reached by drawing, for compiled code.

A talon has `count` cards, `waste` of them drawn. Its cards are numbered from one in drawing order,
so card number `n` can be played when the waste holds `n`. A set of numbers has a bit for each.

In the exact search a draw is never a move of its own: every card that drawing reaches counts as
playable (the K+ moves of Bjarnason, Tadepalli and Fern). Under a pass limit a card that the rest of
this pass shows costs nothing, and any other costs a turn-over. Going through the stock twice with
no play in between never helps.
"""

from typing import NamedTuple

from games.rules.bitboards import awaited, needed, number, safe, size, successors
from games.solver.jit import inlined
from games.solver.positions import PASS, Layout, Position, Pruning, can_turn_over, waste_of

_EVERY_THIRD = 0x1249249249249249
_SAFE_TALON = int(Pruning.SAFE_TALON)
_BETTER_WASTE = int(Pruning.BETTER_WASTE)


@inlined
def shown(count: int, waste: int, draw: int) -> int:
    """The numbers that are on top of the waste now, or will be in the rest of this pass."""
    last = 1 << count
    return ((_EVERY_THIRD if draw == 3 else -1) << waste & last - 1 | last) & ~1


@inlined
def reach(count: int, waste: int, draw: int) -> int:
    """The numbers that this pass or the next one shows. Later passes add nothing."""
    return shown(count, waste, draw) | shown(count, 0, draw)


@inlined
def draws_to(count: int, waste: int, wanted: int, draw: int) -> int:
    """How many draws and turn-overs bring number `wanted`, within `reach`, to the waste's top."""
    if shown(count, waste, draw) >> wanted & 1:
        return draws_through(wanted - waste, draw)
    return draws_through(count - waste, draw) + 1 + draws_through(wanted, draw)


@inlined
def draws_through(cards: int, draw: int) -> int:
    return cards if draw == 1 else (cards + 2) // 3


class TalonOffer(NamedTuple):
    """The cards that the exact search may take from the talon in one position."""

    playable: int
    next_pass: int  # those of them that cost a turn-over
    forced: int  # those that lose nothing by going up now
    last: int  # the talon's last card


@inlined
def offer_of(layout: Layout, position: Position) -> TalonOffer:
    unmoved, foundation, talon_offset = position
    count, waste = size(unmoved & layout.ordered), waste_of(talon_offset)
    if not layout.passes:
        playable, last = _numbered(layout, unmoved, reach(count, waste, layout.draw))
        # Taking any other card would regroup those behind it. Drawing on to the last one gives
        # up this pass, which costs nothing only if the next pass shows the same cards.
        free = playable if layout.draw == 1 else 0 if waste else last
        return TalonOffer(playable, 0, free & safe(foundation), last)

    this_pass, last = _numbered(layout, unmoved, shown(count, waste, layout.draw))
    next_pass = 0
    if can_turn_over(layout, talon_offset):
        next_pass = _numbered(layout, unmoved, shown(count, 0, layout.draw))[0] & ~this_pass
    if layout.draw > 1:
        # The top card of a waste that will never be drawn to again regroups nothing.
        free = last if waste == count and not can_turn_over(layout, talon_offset) else 0
        return TalonOffer(this_pass | next_pass, next_pass, free & _harmless(foundation), last)
    rising = _harmless(foundation) if layout.pruning & _SAFE_TALON else 0
    # In draw one such a card is always taken when it shows, so no later card can be played first.
    if this_pass & rising:
        this_pass, next_pass = _as_far_as(layout, this_pass, rising), 0
    else:
        next_pass = _as_far_as(layout, next_pass, rising)
    top = _numbered(layout, unmoved, 1 << waste)[0] if this_pass & rising else 0
    return TalonOffer(this_pass | next_pass, next_pass, top & rising, last)


@inlined
def offset_after(layout: Layout, position: Position, offer: TalonOffer, card: int) -> int:
    """The talon offset once `card`, which is on offer, has been played."""
    waste = size(layout.earlier[number(card)] & position.unmoved)
    if layout.passes:
        return (position.talon_offset & -PASS) + (PASS if card & offer.next_pass else 0) + waste
    # With no limit, 0 stands for every waste size from which drawing reaches what a new pass does.
    return 0 if layout.draw == 1 or card == offer.last or waste % 3 == 0 else waste


@inlined
def dominates(layout: Layout, unmoved: int, talon_offset: int, other: int) -> bool:
    """Whether drawing leads from one talon offset to the other, or to it with passes to spare."""
    if talon_offset == other or not layout.pruning & _BETTER_WASTE:
        return talon_offset == other
    count = size(unmoved & layout.ordered)
    numbers = (
        shown(count, waste_of(talon_offset), layout.draw) if talon_offset & -PASS <= other else 0
    )
    if not layout.passes or talon_offset < other & -PASS:
        numbers |= shown(count, 0, layout.draw) | 1
    return numbers >> waste_of(other) & 1 != 0


@inlined
def _numbered(layout: Layout, unmoved: int, numbers: int) -> tuple[int, int]:
    """The ordered cards that now have these numbers, and the last one."""
    cards = last = 0
    numbers >>= 1
    for at in range(len(layout.order)):
        card = layout.order[at] & unmoved
        cards |= card * (numbers & 1)
        numbers >>= card != 0
        last = card or last
    return cards, last


@inlined
def _as_far_as(layout: Layout, cards: int, stops: int) -> int:
    """Those of `cards` that come no later than the first of them that is in `stops`."""
    stops &= cards
    while stops:
        stop = stops & -stops
        cards &= layout.earlier[number(stop)] | stop
        stops &= cards & ~stop
    return cards


@inlined
def _harmless(foundation: int) -> int:
    """The awaited cards that are no worse on the foundation than in the talon.

    They can come down wherever they could have been laid, and cover no card that a column needs.
    """
    return awaited(foundation) & ~successors(needed(foundation))
