"""Stacked bar charts, laid out in percentages so that the SVG fits any width with no script."""

from collections.abc import Sequence
from itertools import count
from math import ceil
from typing import Any, NamedTuple

_MAX_LABELS, _MAX_LINES = 8, 5
_GAP = 0.2  # of a column's width


class Column(NamedTuple):
    label: str  # under the axis
    name: str  # in full, for the tooltip and the table
    values: Sequence[int]  # from the bottom up


def bar_chart(title: object, series: Sequence[object], columns: Sequence[Column]) -> dict[str, Any]:
    """The context of `panel/chart.html`."""
    tallest = max((sum(column.values) for column in columns), default=0)
    if not tallest:
        return {"title": title}
    step = _round_step(tallest)
    top, width = ceil(tallest / step) * step, 100 / len(columns)
    bars = []
    for at, column in enumerate(columns):
        boxes, below = [], 0
        for value in column.values:
            below += value
            y, height = 100 - 100 * below / top, 100 * value / top
            boxes.append({"y": _percent(y), "height": _percent(height)})
        bars.append(
            {
                "column": column,
                "figures": list(zip(series, column.values, strict=True)),
                "total": below,
                "boxes": boxes,
                "left": _percent((at + _GAP / 2) * width),
                "middle": _percent((at + 0.5) * width),
                "labelled": at % ceil(len(columns) / _MAX_LABELS) == 0,
            }
        )
    return {
        "title": title,
        "series": series,
        "bars": bars,
        "width": _percent(width * (1 - _GAP)),
        "lines": [(value, _percent(100 - 100 * value / top)) for value in range(0, top + 1, step)],
    }


def _round_step(tallest: int) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step * _MAX_LINES >= tallest))


def _percent(share: float) -> str:
    return f"{share:.2f}%"  # as text: a template would write a number with a comma in Russian
