"""Hints that use no hidden card, do not loop, and say `stuck` only with proof.

>>> from games.rules import ALL_CARDS, Rules, deal
>>> advice = advise(deal(ALL_CARDS), Rules(draw=1))
>>> str(advice.move), advice.reason.value
('AD>fD', 'to_foundation')
"""

from games.rules.hints.advice import Advice, Hint, HintReason, Plan
from games.rules.hints.adviser import Choice, advise, plain_choice

__all__ = ["Advice", "Choice", "Hint", "HintReason", "Plan", "advise", "plain_choice"]
