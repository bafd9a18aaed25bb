import os
import sys

import pytest

from tests.deployment.programs import output_of
from tests.releases.release import FIRST, LATEST, unpacked

pytest.register_assert_rewrite("tests.releases.comparison")


@pytest.fixture(scope="session", params=[FIRST, LATEST], ids=["first", "latest"])
def commit(request):
    return request.param


@pytest.fixture(scope="session")
def release(commit):
    return unpacked(commit)


@pytest.fixture
def python(tmp_path):
    """Runs Python, away from both trees, with one of them on its path."""

    def run(tree, *arguments, input=None, **variables):
        env = os.environ | {
            "PYTHONPATH": str(tree),
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "KOSYNKA_DATA_DIR": str(tmp_path / tree.name),
            "DATABASE_URL": "",
        }
        command = [sys.executable, "-P", *arguments]
        return output_of(*command, env=env | variables, cwd=tmp_path, input=input)

    return run


@pytest.fixture
def kosynka(python):
    return lambda tree, *arguments, **more: python(tree, "-m", "config.cli", *arguments, **more)
