"""What a username may be, and when two are the same."""

import secrets
import unicodedata
from itertools import groupby

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

MIN_LENGTH, MAX_LENGTH = 2, 30
_MOST_MARKS = 4
PILED_ACCENTS = gettext_lazy("A letter in this name has too many accents.")

# Unicode counts these as letters or marks, but they show nothing, so they could fake a name.
_BLANK_NAMES = ("FILLER", "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT")


def normalise(username: str) -> str:
    return unicodedata.normalize("NFKC", username).strip()


def key_of(username: str) -> str:
    """Equal for names that differ only in case. Databases disagree on that outside ASCII."""
    return normalise(normalise(username).casefold())


def search_key_of(text: str) -> str:
    """Without case or accents, so that `алена` finds `Алёна`."""
    letters = unicodedata.normalize("NFD", key_of(text))
    return "".join(char for char in letters if not unicodedata.combining(char))


def validate_username(username: str) -> None:
    if not MIN_LENGTH <= len(username) <= MAX_LENGTH:
        raise ValidationError(_("A username has 2 to 30 characters."))
    if not all(char in "_-." or _is_spelling(char) for char in username):
        raise ValidationError(_("A username may hold only letters, digits, “_”, “-” and “.”."))
    if not username[0].isalnum():
        raise ValidationError(_("A username starts with a letter or a digit."))


def has_piled_accents(username: str) -> bool:
    """More marks on one letter than any script needs, by UTS #39: five, or the same one twice."""
    letters = unicodedata.normalize("NFD", username)
    for is_mark, run in groupby(letters, lambda char: unicodedata.category(char) == "Mn"):
        marks = list(run)
        if is_mark and (len(marks) > _MOST_MARKS or len(set(marks)) < len(marks)):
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


def _is_spelling(char: str) -> bool:
    """A letter, a digit, or a mark: many scripts write their vowels as marks."""
    category = unicodedata.category(char)
    if not (category.startswith("L") or category in ("Nd", "Mn", "Mc")):
        return False
    return not any(blank in unicodedata.name(char, "") for blank in _BLANK_NAMES)
