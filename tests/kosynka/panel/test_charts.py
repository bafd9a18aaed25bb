import pytest

from kosynka.panel.charts import Column, bar_chart


@pytest.mark.databaseless
@pytest.mark.parametrize(
    ("tallest", "top", "step"), [(1, 1, 1), (6, 6, 2), (11, 15, 5), (50_001, 60_000, 20_000)]
)
def test_the_axis_ends_on_a_round_number(tallest, top, step):
    chart = bar_chart("", [""], [Column("", "", [tallest])])
    assert [value for value, _ in chart["lines"]] == list(range(0, top + 1, step))
