import pytest

from tests.applications import LocalApplication


@pytest.fixture
def portal(db):
    return LocalApplication(origins=["https://portal.example"])
