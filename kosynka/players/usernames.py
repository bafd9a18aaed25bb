"""What a username may be, and when two are the same."""

import secrets
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MIN_LENGTH, MAX_LENGTH = 2, 30

# Unicode counts these as letters or marks, but they show nothing, so they could fake a name.
_BLANK_NAMES = ("FILLER", "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT")


def normalise(username: str) -> str:
    return unicodedata.normalize("NFKC", username).strip()


def key_of(username: str) -> str:
    """Equal for names that differ only in case. Databases disagree on that outside ASCII."""
    return normalise(normalise(username).casefold())


def validate_username(username: str) -> None:
    if not MIN_LENGTH <= len(username) <= MAX_LENGTH:
        raise ValidationError(_("A username has 2 to 30 characters."))
    if not all(char in "_-." or _is_spelling(char) for char in username):
        raise ValidationError(_("A username may hold only letters, digits, “_”, “-” and “.”."))
    if not username[0].isalnum():
        raise ValidationError(_("A username starts with a letter or a digit."))


def guest_name() -> str:
    return "guest-" + "".join(secrets.choice("23456789abcdefghjkmnpqrstuvwxyz") for _ in range(8))


def _is_spelling(char: str) -> bool:
    """A letter, a digit, or a mark: many scripts write their vowels as marks."""
    category = unicodedata.category(char)
    if not (category.startswith("L") or category in ("Nd", "Mn", "Mc")):
        return False
    return not any(blank in unicodedata.name(char, "") for blank in _BLANK_NAMES)
