"""The sites that may show an application's game in a frame."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from kosynka.http.origins import read_origin

MOST_ORIGINS = 20  # they all go in one header
_LONGEST = 150


def clean_origins(words: Iterable[object]) -> list[str]:
    """Each as a browser would send it, and once. Raises `ValidationError`."""
    origins = list(dict.fromkeys(_clean(str(word).strip()) for word in words))
    if len(origins) > MOST_ORIGINS:
        raise ValidationError(_("An application has %d origins at most.") % MOST_ORIGINS)
    return origins


def _clean(word: str) -> str:
    try:
        origin = read_origin(word)
    except ValueError:
        origin = ""
    if not origin.startswith(("http://", "https://")) or len(origin) > _LONGEST:
        message = _("“%s” is not an origin. Write one like https://example.org, with no path.")
        raise ValidationError(message % word[:_LONGEST])
    return origin
