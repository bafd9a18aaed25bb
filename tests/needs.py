import os

import pytest


def missing(reason):
    """Skip a test whose tool is not installed. In CI that is a failure."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
