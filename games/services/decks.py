"""Making decks. Finding a winnable one runs the solver, so call these outside transactions."""

import secrets
from datetime import date, timedelta
from uuid import UUID
from zoneinfo import ZoneInfo

from games.models import Deal, Kind
from games.rules import ALL_CARDS, Cards, Rules, deal
from games.rules.cards import pack
from games.solver.verdicts import DEALING_NODES, Verdict
from kosynka.players.days import day_start

_DAY = timedelta(days=1)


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


def daily_deal(day: date, draw: int, world: UUID | None, zone: ZoneInfo) -> Deal:
    """The first request for it makes it. If several do at once, a unique index keeps one."""
    made = Deal.objects.filter(application=world, date=day, draw=draw)
    if not made.exists():
        rules = Rules(draw)
        daily = Deal.under(rules, application_id=world, kind=Kind.DAILY, date=day)
        daily.deck, daily.ends_at = pack(winnable_deck(rules)), day_start(day + _DAY, zone)
        Deal.objects.bulk_create([daily], ignore_conflicts=True)
    return made.get()
