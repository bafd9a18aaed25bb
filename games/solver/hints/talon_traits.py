"""What the evaluation looks at in the talon, where its order matters: draw three, or a limit.

A card is *wanted* if a column or its foundation takes it now. A *lever* is a wanted card within
reach: with draw three, playing it regroups the cards behind it.
"""

from typing import NamedTuple

from games.rules.bitboards import (
    fitting_on,
    highest,
    hosts,
    lowest,
    number,
    size,
    successors,
    with_twins,
)
from games.solver.hints.outlook import Outlook, above, free_cards
from games.solver.hints.state import TALON_CARD, RolloutState, drawn_from, top_card
from games.solver.jit import inlined
from games.solver.positions import Numbers
from games.solver.talon import shown


class TalonTraits(NamedTuple):
    """Sets of known cards. *Eager* play takes each wanted card as it shows, and nothing else."""

    waste: int
    waste_top: int  # the last three cards of the waste
    wanted_on_top: int  # those of them that could move
    wanted_this_pass: int
    wanted_next_pass: int
    next_pass: int  # all that a new pass would show
    behind_first_lever: int
    behind_second_lever: int
    freed_by_lever: int  # out of reach, but not once a lever is played
    wanted_freed_by_lever: int
    hosts_in_reach: int  # hosts of covers
    taken_this_pass: int  # by eager play
    taken_next_pass: int
    awaited_left: int  # cards that a foundation would then wait for in vain
    covers_freed_this_pass: int
    covers_freed_next_pass: int
    hidden_freed: int
    behind_left: int  # cards whose suit has a lower one that eager play leaves in the talon
    hosted_by_left: int  # covers and hidden cards whose only free hosts are left there
    covers_free_in_reach: int  # free with the help of only the cards within reach
    hidden_free_in_reach: int
    talon_free_in_reach: int


@inlined
def talon_traits(state: RolloutState, outlook: Outlook, places: Numbers, draw: int) -> TalonTraits:
    covers, hidden, left = state.covers, state.hidden, state.turn_overs_left
    wanted = outlook.fits | outlook.due
    count, drawn = size(state.talon), size(state.talon ^ state.stock)
    this_numbers, next_numbers = shown(count, drawn, draw), shown(count, 0, draw) if left else 0
    lever_numbers = this_numbers | (next_numbers if left > 1 else 0)

    waste = waste_top = this_pass = next_pass = behind_first = behind_second = freed = 0
    rest, previous, levers = state.talon, 0, 0
    for at in range(1, count + 1):
        card = places[TALON_CARD, number(lowest(rest))] & ~hidden
        rest &= rest - 1
        waste |= card * (at <= drawn)
        waste_top |= card * (at > drawn - 3)
        this_pass |= card * (this_numbers >> at & 1)
        next_pass |= card * (next_numbers >> at & 1)
        behind_first |= card * (levers > 0)
        behind_second |= card * (levers > 1)
        is_lever = lever_numbers >> at & (card & wanted != 0)
        freed |= previous * is_lever | card & behind_first * (next_numbers >> at - 1 & 1)
        previous, levers = card, levers + is_lever
    in_reach = this_pass | next_pass
    free_to_fit, free_to_rise = free_cards(state, outlook, in_reach)
    free = free_to_fit | free_to_rise

    talon, first, fits, due = _eager_pass(
        state, state.talon, state.stock, outlook.fits, outlook.due, places, draw
    )
    freed_first, second = fits | due, 0
    if left:
        _, second, fits, due = _eager_pass(state, talon, talon, fits, due, places, draw)
    remaining = outlook.talon & ~(first | second)
    return TalonTraits(
        waste=waste,
        waste_top=waste & waste_top,
        wanted_on_top=waste & waste_top & (outlook.could_fit | outlook.could_rise),
        wanted_this_pass=wanted & this_pass,
        wanted_next_pass=wanted & next_pass,
        next_pass=next_pass,
        behind_first_lever=behind_first,
        behind_second_lever=behind_second,
        freed_by_lever=freed & ~in_reach,
        wanted_freed_by_lever=freed & ~in_reach & wanted,
        hosts_in_reach=in_reach & hosts(with_twins(covers)),
        taken_this_pass=first,
        taken_next_pass=second,
        awaited_left=remaining & due,
        covers_freed_this_pass=covers & freed_first,
        covers_freed_next_pass=covers & (fits | due),
        hidden_freed=hidden & (fits | due),
        behind_left=above(remaining),
        hosted_by_left=(covers | hidden) & fitting_on(remaining) & ~fitting_on(hidden) & ~fits,
        covers_free_in_reach=covers & free,
        hidden_free_in_reach=hidden & free,
        talon_free_in_reach=in_reach & free,
    )


@inlined
def _eager_pass(
    state: RolloutState, talon: int, stock: int, fits: int, due: int, places: Numbers, draw: int
) -> tuple[int, int, int, int]:
    """The talon after the rest of a pass, the cards taken, and all that then fit or are due.

    It is optimistic: a card that is taken counts as a host and as raised, and uses up no place.
    """
    taken = 0
    while True:
        card = top_card(talon ^ stock, places) & ~state.hidden
        if card & (fits | due):
            talon, taken = talon ^ highest(talon ^ stock), taken | card
            fits, due = fits | fitting_on(card & fits), due | successors(card & due)
            due |= successors(due & state.up)
        elif stock:
            stock = drawn_from(stock, draw)
        else:
            return talon, taken, fits, due
