"""The rules for one line of text that other people will read, such as a display name."""

import re
import unicodedata

from django.utils.translation import gettext as _

# Control characters, line breaks, surrogates, and the overrides that reverse the text after them.
# Joiners and direction marks are allowed: emoji, Persian and Hebrew need them.
_DISTURBING = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u206f\ud800-\udfff]")
# Characters that show nothing although Unicode does not class them as spaces, marks or formatting:
# the Hangul fillers, the blank Braille cell, the null notehead, and ranges reserved as invisible.
_BLANK = re.compile(
    r"[\u115f\u1160\u3164\uffa0\u2800\U0001d159\u2065\ufff0-\ufffc\U000e0000-\U000e0fff]"
)


def display_text_fault(text: str) -> str | None:
    """Why this text cannot be shown to others, or None if it can. Empty text has no fault."""
    if _DISTURBING.search(text):
        return _("Text may not hold control characters, or ones that change its direction.")
    categories = {unicodedata.category(char) for char in _BLANK.sub("", text)}
    if text and categories <= {"Zs", "Cf", "Mn", "Me"}:
        return _("Text must hold at least one visible character.")
    return None
