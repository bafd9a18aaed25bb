import ast
import re

import polib
import pytest
from django.utils import translation
from django.utils.translation.template import templatize

from games.rules import Fault
from scripts.compile_messages import CATALOGUE
from tests.servers import ROOT

pytestmark = pytest.mark.databaseless

PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sd]|\{\w+\}")
IN_TEMPLATE = re.compile(r"""(?:gettext|_)\(u?('(?:[^'\\]|\\.)*'|"[^"]*")""")


def source_messages():
    yield from (fault.value for fault in Fault)
    for package in ("config", "games", "kosynka", "stats"):
        for path in (ROOT / package).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text())):
                match node:
                    case ast.Call(ast.Name("_" | "gettext" | "gettext_lazy"), [ast.Constant(text)]):
                        yield text
        for path in (ROOT / package).rglob("*.html"):
            yield from map(ast.literal_eval, IN_TEMPLATE.findall(templatize(path.read_text())))


@pytest.fixture(scope="module")
def used():
    return set(source_messages())


def test_every_message_has_a_russian_text(used):
    ours = {entry.msgid for entry in polib.pofile(CATALOGUE).translated_entries()}
    with translation.override("ru"):  # Django's own catalogues count too
        assert {text for text in used if translation.gettext(text) == text} - ours == set()


def test_an_entry_that_our_code_does_not_use_says_why_it_is_there(used):
    assert {entry.msgid for entry in polib.pofile(CATALOGUE) if not entry.tcomment} - used == set()


def test_catalogue_is_compiled_and_keeps_its_placeholders():
    catalogue = polib.pofile(CATALOGUE)
    assert CATALOGUE.with_suffix(".mo").read_bytes() == catalogue.to_binary(), "run make messages"
    for entry in catalogue:
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert set(PLACEHOLDER.findall(text)) == set(
                PLACEHOLDER.findall(entry.msgid_plural or entry.msgid)
            )
