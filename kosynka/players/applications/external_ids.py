"""What an application may call its players and its groups."""

import re

from django.utils.translation import gettext as _

from kosynka.http.problems import Code, Problem

PATTERN = r"[A-Za-z0-9_.:@-]{1,128}"
_EXTERNAL_ID = re.compile(PATTERN)


def is_external_id(text: str) -> bool:
    # Clients and proxies would read dots alone as a step in the path.
    return bool(_EXTERNAL_ID.fullmatch(text) and text.strip("."))


def spelling_rule() -> str:
    return _("Use 1 to 128 of A-Z a-z 0-9 _ . : @ -, and not dots alone.")


def unknown_player() -> Problem:
    return Problem(Code.UNKNOWN_PLAYER, _("The application has no player with that external id."))
