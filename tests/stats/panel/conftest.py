import pytest

from tests.stats.panel.operators import Operator


@pytest.fixture
def root(db):
    """A superuser who is logged in."""
    return Operator("root", is_superuser=True)
