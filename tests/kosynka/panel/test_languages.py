import ast
import re

import pytest
from django.utils import translation
from django.utils.translation.template import templatize

from tests.servers import ROOT

TEMPLATES = [
    path
    for package in ("games", "kosynka/panel", "kosynka/players", "stats")
    for path in (ROOT / package).rglob("*.html")
]
_MESSAGE = re.compile(r"gettext\(u?('(?:[^'\\]|\\.)*'|\"(?:[^\"\\]|\\.)*\")\)")


def template_messages():
    sources = (templatize(path.read_text()) for path in TEMPLATES)
    return {ast.literal_eval(text) for source in sources for text in _MESSAGE.findall(source)}


@pytest.mark.databaseless
def test_every_text_in_a_template_has_a_russian_one():
    messages = template_messages()
    assert "Step %(number)s of %(last)s" in messages
    with translation.override("ru"):
        assert {text for text in messages if translation.gettext(text) == text} == set()


def test_the_language_follows_the_browser_until_one_is_chosen(client, db):
    assert "Войти" in client.get("/admin/login/", headers={"Accept-Language": "ru"}).text
    chosen = client.post("/admin/language/", {"language": "ru", "next": "/admin/login/"})
    assert chosen.url == "/admin/login/"
    assert chosen.cookies["django_language"]["path"] == "/admin/"  # so the API is not affected
    assert "Косынка" in client.get(chosen.url, headers={"Accept-Language": "en"}).text
