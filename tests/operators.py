"""An operator at the panel, in this process."""

import csv
import io
import re

import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from kosynka.players.models import Player
from tests.clients import PASSWORD

PLAYERS, GAMES, BOARDS = "/admin/players/player/", "/admin/games/game/", "/admin/leaderboards/"


class Operator(Client):
    def __init__(self, username, *permissions, **fields):
        super().__init__()
        self.player = Player.objects.create_user(username, PASSWORD, is_staff=True, **fields)
        self.player.user_permissions.set(Permission.objects.filter(codename__in=permissions))
        self.force_login(self.player)

    def open(self, path, query=None, **options):
        page = self.get(path, query, follow=True, **options)
        assert page.status_code == 200
        return page

    def listed(self, path, **query):
        page = self.open(path, query)
        assert not page.redirect_chain, messages(page)
        return list(page.context["cl"].result_list)

    def act(self, path, action, *rows, **fields):
        form = {"action": action, "_selected_action": [row.pk for row in rows], **fields}
        return self.post(path, form, follow=True)

    def press(self, path, row, button):
        return self.post(f"{path}{row.pk}/rule/{button}/", follow=True)


@pytest.fixture
def root(db):
    """A superuser who is logged in."""
    return Operator("root", is_superuser=True)


def page_of(row, view="change"):
    return f"{PLAYERS if isinstance(row, Player) else GAMES}{row.pk}/{view}/"


def messages(page):
    return [str(message) for message in page.context["messages"]]


def buttons(page):
    return re.findall(r"/rule/(\w+)/", page.text)


def history(operator, row, **options):
    page = operator.open(page_of(row, "history"), **options)
    return [entry.get_change_message() for entry in page.context["action_list"]]


def sheet(response, delimiter=","):
    raw = response.getvalue()
    assert raw.startswith(b"\xef\xbb\xbf")
    assert raw.endswith(b"\r\n")
    return list(csv.DictReader(io.StringIO(raw.decode("utf-8-sig")), delimiter=delimiter))
