import pytest

from tests.releases.release import unpacked

pytest.register_assert_rewrite("tests.releases.comparison")


@pytest.fixture(scope="session")
def release():
    return unpacked()
