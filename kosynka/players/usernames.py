"""What a username may be, and when two are the same."""

import secrets
import unicodedata
from itertools import groupby

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

MIN_LENGTH, MAX_LENGTH = 2, 30
_MAX_MARKS = 4
TOO_MANY_ACCENTS = gettext_lazy("A letter in this name has too many accents.")

# Unicode counts these as letters or marks, but they show nothing, so they could fake a name.
_BLANK_NAMES = ("FILLER", "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT")
_JOINERS = "\u200c\u200d"
_WITHOUT_JOINERS = str.maketrans("", "", _JOINERS)
# Right-to-left keyboards and copied text add these unseen.
_WITHOUT_DIRECTION_MARKS = str.maketrans("", "", "\u200e\u200f\u061c")
_VIRAMA = 9  # the combining class of the sign that removes an Indic letter's vowel


def normalise(username: str) -> str:
    return unicodedata.normalize("NFKC", username.translate(_WITHOUT_DIRECTION_MARKS)).strip()


def without_joiners(username: str) -> str:
    """Joiners are invisible, so two names must differ by more than those."""
    return normalise(username.translate(_WITHOUT_JOINERS))


def key_of(username: str) -> str:
    """Equal for names that differ only in case. Databases disagree on that outside ASCII."""
    return normalise(without_joiners(username).casefold())


def search_key_of(text: str) -> str:
    """Without case or accents, so that `алена` finds `Алёна`."""
    letters = unicodedata.normalize("NFD", key_of(text))
    return "".join(char for char in letters if not unicodedata.combining(char))


def validate_username(username: str) -> None:
    if not MIN_LENGTH <= len(username) <= MAX_LENGTH:
        raise ValidationError(_("A username has 2 to 30 characters."))
    if not all(
        char in "_-." or _is_letter_or_digit(char) or _is_needed_joiner(username, at)
        for at, char in enumerate(username)
    ):
        raise ValidationError(_("A username may hold only letters, digits, “_”, “-” and “.”."))
    if not username[0].isalnum():
        raise ValidationError(_("A username starts with a letter or a digit."))


def has_too_many_accents(username: str) -> bool:
    """Whether a letter has five marks, or one mark twice. By UTS #39, no script needs that."""
    letters = unicodedata.normalize("NFD", username)
    for is_mark, run in groupby(letters, lambda char: unicodedata.category(char) == "Mn"):
        marks = list(run)
        if is_mark and (len(marks) > _MAX_MARKS or len(set(marks)) < len(marks)):
            return True
    return False


def guest_name() -> str:
    return _generated("guest", 8)


def external_name() -> str:
    """For an application's player. Too long to collide, or to be guessed from another world."""
    return _generated("player", 16)


def _generated(kind: str, length: int) -> str:
    letters = (secrets.choice("23456789abcdefghjkmnpqrstuvwxyz") for _ in range(length))
    return f"{kind}-{''.join(letters)}"


def _is_needed_joiner(username: str, at: int) -> bool:
    """Persian writes a joiner between two letters, and Indic scripts after a virama (RFC 5892)."""
    if username[at] not in _JOINERS or at == 0:
        return False
    before, after = username[at - 1], username[at + 1 : at + 2]
    if unicodedata.combining(before) == _VIRAMA:
        return True
    return bool(after) and all(
        unicodedata.name(char, "").startswith("ARABIC") for char in (before, after)
    )


def _is_letter_or_digit(char: str) -> bool:
    """A letter, a digit, or a mark: many scripts write their vowels as marks."""
    category = unicodedata.category(char)
    if not (category.startswith("L") or category in ("Nd", "Mn", "Mc")):
        return False
    return not any(blank in unicodedata.name(char, "") for blank in _BLANK_NAMES)
