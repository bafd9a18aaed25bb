"""What a line of text that other people will read may not hold."""

import re

from django.utils.translation import gettext_lazy as _

# Controls, line breaks, direction marks and surrogates. Joiners stay: emoji and Persian need them.
DISTURBING = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u206f\ud800-\udfff]"
)
DISTURBED = _("Text may not hold control characters, or ones that change its direction.")
