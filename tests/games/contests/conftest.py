from itertools import count

import pytest

from games.contests.services import creation
from games.rules import parse_deck
from games.services import dealing
from tests.games.contests.playing import SOLVED


@pytest.fixture
def known(monkeypatch):
    """Round n of every winnable contest is `SOLVED[n - 1]`, and every random game `SOLVED[0]`."""
    create, numbers = creation._create, [count()]

    def from_the_first(*arguments):
        numbers[0] = count()
        return create(*arguments)

    monkeypatch.setattr(creation, "_create", from_the_first)
    monkeypatch.setattr(
        creation, "winnable_deck", lambda *_: parse_deck(SOLVED[next(numbers[0])]["deck"])
    )
    monkeypatch.setattr(dealing, "shuffle", lambda: parse_deck(SOLVED[0]["deck"]))
