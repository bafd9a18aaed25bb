"""JSON: the piles of Solvitaire and lonelybot, or a row with a `deck` such as `--json` writes."""

import json
import re
from typing import Any

from games.rules.errors import Fault, UnreadableError
from games.rules.formats.piles import Piles, Setup, as_dealt, with_options
from games.rules.formats.words import ColumnWord, words_of

_OBJECT = re.compile(r'\{\s*"[^"\n]*"\s*:')


def read(text: str) -> Setup | None:
    if not _OBJECT.match(text):
        return None
    deal = _loaded(text)
    piles = deal.get("tableau piles")
    if not isinstance(piles, list):
        raise UnreadableError((Fault.NOT_SOLVITAIRE, ""))
    # A lower-case suit marks a face-down card.
    columns = [[ColumnWord(_code(word), word[-1:].islower()) for word in _list(p)] for p in piles]
    if as_dealt(columns[::-1]):
        columns.reverse()
    foundations = deal.get("foundations") or deal.get("foundation") or []
    if isinstance(foundations, dict):
        foundations = list(foundations.values())
    if not isinstance(foundations, list):
        raise UnreadableError((Fault.NOT_SOLVITAIRE, ""))
    collected = [_list([p] if isinstance(p, str) else p) for p in foundations if p]
    setup = Piles(
        columns,
        [_code(word) for word in reversed(_list(deal.get("stock", [])))],
        [_code(word) for word in _list(deal.get("waste") or [])],
        [_code(word) for pile in collected for word in pile],
    ).setup()
    return with_options(setup, deal.get("draw"), deal.get("passes"))


def row_with_deck(text: str) -> tuple[str, object, object] | None:
    """The text of a row's `position` or `deck`, its `draw` and its `passes`."""
    if not _OBJECT.match(text) or "deck" not in (row := _loaded(text)):
        return None
    deck = row["position"] if isinstance(row.get("position"), str) else row["deck"]
    written = deck if isinstance(deck, str) else json.dumps(deck, ensure_ascii=False)
    return written, row.get("draw"), row.get("passes")


def _loaded(text: str) -> dict[str, Any]:
    try:
        return dict(json.loads(text))
    except json.JSONDecodeError as error:
        raise UnreadableError((Fault.NOT_JSON, str(error.pos + 1))) from None
    except (RecursionError, ValueError):
        raise UnreadableError((Fault.NOT_SOLVITAIRE, "")) from None


def _list(pile: object) -> list[str]:
    if not isinstance(pile, list) or not all(isinstance(word, str) for word in pile):
        raise UnreadableError((Fault.NOT_SOLVITAIRE, ""))
    return [word.strip() for word in pile]


def _code(word: str) -> str:
    words = words_of(word)
    return words[0] if len(words) == 1 else word
