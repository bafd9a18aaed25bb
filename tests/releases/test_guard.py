"""The guard itself. `.ci/steps/releases` runs the checks that need the released commits."""

import pytest

from tests.releases import release
from tests.releases.comparison import differences

pytestmark = pytest.mark.databaseless


def test_a_checkout_without_the_release_is_skipped_with_the_reason():
    with pytest.raises(pytest.skip.Exception, match="shallow clone"):
        release.unpacked("1" * 40)


@pytest.mark.parametrize(
    ("new", "is_the_same"),
    [
        ({"rows": [{"rank": 1, "more": 2}], "detail": "Other words."}, True),
        ({"rows": [{"rank": 2}], "detail": "Words."}, False),
        ({"rows": [{"rank": True}], "detail": "Words."}, False),
        ({"rows": [{"rank": 1}, {"rank": 2}], "detail": "Words."}, False),
        ({"rows": [{}], "detail": "Words."}, False),
        ({"rows": [{"rank": 1}], "detail": None}, False),
    ],
)
def test_an_answer_may_only_gain_fields_and_change_its_wording(new, is_the_same):
    old = {"rows": [{"rank": 1}], "detail": "Words."}
    assert (list(differences(old, new)) == []) == is_the_same
