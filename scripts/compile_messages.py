"""Compile the Russian catalogue to its .mo, with no need for the gettext tools."""

from pathlib import Path

import polib

CATALOGUE = Path(__file__).parent.parent / "kosynka/locale/ru/LC_MESSAGES/django.po"

if __name__ == "__main__":
    polib.pofile(str(CATALOGUE)).save_as_mofile(str(CATALOGUE.with_suffix(".mo")))
