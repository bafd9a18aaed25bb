"""Where decks come from. These search, so they run outside transactions."""

import secrets
from datetime import date
from uuid import UUID

from games.models import Deal, Kind
from games.rules import ALL_CARDS, Cards, Rules, deal
from games.rules.cards import pack
from games.solver.verdicts import Verdict

# Dealing again is cheaper than searching longer. Analysis has a larger budget, and a larger budget
# finds the same proof, so it always agrees that an untouched deal is winnable.
DEALING_NODES = 30_000


def shuffle() -> Cards:
    return tuple(secrets.SystemRandom().sample(ALL_CARDS, len(ALL_CARDS)))


def winnable_deck(rules: Rules, difficulty: str | None = None) -> Cards:
    """Shuffle until a deal has this difficulty, and is proved winnable under these rules."""
    # Imported late: Numba is heavy, and most commands load these services but never solve.
    from games.solver.difficulty import grade
    from games.solver.solving import decide

    while True:
        deck = shuffle()
        board = deal(deck)
        if difficulty and grade(board, rules) != difficulty:
            continue
        if decide(board, rules, DEALING_NODES).verdict is Verdict.WINNABLE:
            return deck


def daily_deal(day: date, draw: int, world: UUID | None = None) -> Deal:
    """The day's first request in a world makes it. Of several at once, an index keeps one."""
    made = Deal.objects.filter(application=world, date=day, draw=draw)
    if not made.exists():
        rules = Rules(draw)
        deck = pack(winnable_deck(rules))
        daily = Deal.under(rules, application_id=world, kind=Kind.DAILY, date=day, deck=deck)
        Deal.objects.bulk_create([daily], ignore_conflicts=True)
    return made.get()
