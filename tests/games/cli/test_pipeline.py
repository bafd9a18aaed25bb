from itertools import chain, count, islice
from threading import Event

import pytest

from games.cli.pipeline import in_order

pytestmark = pytest.mark.databaseless


def test_a_result_does_not_wait_for_later_input():
    answered = Event()

    def items():
        yield 1
        yield 2 if answered.wait(30) else 0

    results = in_order(str, items())
    assert next(results) == ["1"]
    answered.set()
    assert list(results) == [["2"]]


def test_endless_input_comes_back_in_order():
    assert list(islice(chain.from_iterable(in_order(abs, count())), 2000)) == list(range(2000))


@pytest.mark.parametrize("items", [[1, 0], (1 // number for number in (1, 0))])
def test_an_error_in_the_work_or_in_the_input_reaches_the_caller(items):
    with pytest.raises(ZeroDivisionError):
        list(in_order(lambda number: 1 / number, items))
