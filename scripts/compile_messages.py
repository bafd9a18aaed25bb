"""Compile every .po catalogue to its .mo, with no need for the gettext tools."""

from pathlib import Path

import polib

CATALOGUES = sorted((Path(__file__).parent.parent / "kosynka" / "locale").rglob("*.po"))

if __name__ == "__main__":
    for catalogue in CATALOGUES:
        polib.pofile(str(catalogue)).save_as_mofile(str(catalogue.with_suffix(".mo")))
