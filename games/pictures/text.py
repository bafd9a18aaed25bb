"""The table for a fixed-width font, narrow enough for a phone."""

from collections.abc import Iterable
from itertools import zip_longest

from games.rules import Card, VisibleBoard
from games.rules.typed import card_name, language_of

WIDEST = 32
_FACE_DOWN, _EMPTY = "##", "--"
_WORDS = {
    "en": {
        "foundations": "Foundations",
        "waste": "Waste",
        "stock": "Stock",
        "passes": "Passes left",
        "score": "Score",
    },
    "ru": {
        "foundations": "Базы",
        "waste": "Сброс",
        "stock": "Колода",
        "passes": "Ещё проходов",
        "score": "Очки",
    },
}


def as_text(
    board: VisibleBoard,
    *,
    draw: int = 1,
    language: str = "en",
    turn_overs_left: int | None = None,
    score: int | None = None,
) -> str:
    """Lines of at most `WIDEST` characters. With draw three, brackets mark the card that plays."""

    def names(codes: Iterable[str]) -> list[str]:
        return [card_name(Card.parse(code), language) for code in codes]

    waste = names(board["waste"][-draw:])
    if len(waste) > 1:
        waste[-1] = f"[{waste[-1]}]"
    tops = [names(cards[-1:]) or [_EMPTY] for cards in board["foundations"].values()]
    facts = {
        "foundations": " ".join(top for (top,) in tops),
        "waste": " ".join(waste) or _EMPTY,
        "stock": board["stock"],
        "passes": turn_overs_left,
        "score": score,
    }
    words = _WORDS[language_of(language)]
    heading = [f"{words[name]}: {fact}" for name, fact in facts.items() if fact is not None]

    columns = [
        [str(number), *([_FACE_DOWN] * column["down"] + names(column["up"]) or [_EMPTY])]
        for number, column in enumerate(board["tableau"], 1)
    ]
    rows = zip_longest(*columns, fillvalue="")
    tableau = [" ".join(cell.rjust(3) for cell in row).rstrip() for row in rows]
    return "\n".join([*heading, "", *tableau, ""])
