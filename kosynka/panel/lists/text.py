import re

from django.db.models import Q

_SAME = {"е": "ё", "ё": "е"}


def contains(column: str, term: str) -> Q:
    """In any letter case. `icontains` folds only ASCII on SQLite, and under the C locale."""
    pattern = ""
    for char in term.strip():
        letters = {char.lower(), _SAME.get(char.lower(), char)}
        spellings = sorted(letters | {letter.upper() for letter in letters})
        pattern += f"(?:{'|'.join(map(re.escape, spellings))})"
    return Q(**{f"{column}__regex": pattern}) if pattern else Q()
