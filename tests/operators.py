"""An operator at the panel, in this process."""

import csv
import io
import re

import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from kosynka.players.applications.players import put_player
from kosynka.players.applications.services import create_application
from kosynka.players.models import Player
from tests.clients import PASSWORD

PLAYERS, GAMES, BOARDS = "/admin/players/player/", "/admin/games/game/", "/admin/leaderboards/"
APPLICATIONS, CONTESTS = "/admin/players/application/", "/admin/contests/contest/"
FORBIDDEN_NAMES = "/admin/players/forbiddenname/"
GROUPS, HISTORY = "/admin/auth/group/", "/admin/admin/logentry/"
_CARD = re.compile(r"(10|[2-9AJQK])([♣♦♥♠])")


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

    def press(self, path, row, button, **fields):
        return self.post(f"{path}{row.pk}/rule/{button}/", fields, follow=True)

    def save(self, page, **changes):
        """Send a row's page back as a browser would. None unticks a box."""
        form = page.context["adminform"].form
        sent = {field.name: field.value() for field in form} | changes
        sent = {name: value for name, value in sent.items() if value not in (None, False)}
        (shown,) = re.findall(r'name="_shown" value="(.*?)"', page.text)
        return self.post(page.request["PATH_INFO"], sent | {"_shown": shown}, follow=True)


@pytest.fixture
def root(db):
    """A superuser who is logged in."""
    return Operator("root", is_superuser=True)


def page_of(row, view="change"):
    return f"/admin/{row._meta.app_label}/{row._meta.model_name}/{row.pk}/{view}/"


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


def cards_on(page):
    """Every card that the page names."""
    suits = dict(zip("♣♦♥♠", "CDHS", strict=True))
    return {rank.replace("10", "T") + suits[sign] for rank, sign in _CARD.findall(page.text)}


def external(name, external_id="1", application=None):
    """An application's player. The application is a new one, unless it is given."""
    application = application or create_application("Portal")[0]
    return put_player(application, external_id, name)[0]
