import pytest

from tests.applications import LocalApplication
from tests.games.contests.conftest import known  # noqa: F401


@pytest.fixture
def key(db, known, clock):  # noqa: F811
    return LocalApplication()
