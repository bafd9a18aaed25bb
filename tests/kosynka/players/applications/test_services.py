from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from kosynka.players.applications import services
from kosynka.players.models import Application, ApplicationKey


def create(*arguments):
    output = StringIO()
    call_command("create_application", *arguments, stdout=output, stderr=StringIO())
    return output.getvalue()


def test_the_command_prints_only_a_key_that_is_not_stored(visitor):
    origins = ["HTTPS://Portal.example:443/", "https://portal.example", "http://косынка.рф:8080"]
    [visitor.token] = create("Наш портал", *(f"--origin={each}" for each in origins)).splitlines()
    assert visitor.get("app/").ok() == {
        "id": str(Application.objects.get().id),
        "name": "Наш портал",
        "origins": ["https://portal.example", "http://xn--80atales4e.xn--p1ai:8080"],
        "time_zone": "UTC",
    }
    assert visitor.token[8:] not in str(list(ApplicationKey.objects.values()))


def test_the_command_takes_a_time_zone_in_any_letter_case(db):
    create("Portal", "--time-zone", "asia/vladivostok")
    for wrong in ("Moscow", "../etc/passwd", "localtime", ""):
        with pytest.raises(CommandError, match="time_zone: "):
            create("Portal", "--time-zone", wrong)
    assert Application.objects.get().time_zone == "Asia/Vladivostok"


@pytest.mark.parametrize(
    "origin",
    [
        "*",
        "null",
        "portal.example",
        "https://*.example",
        "https://portal.example/games",
        "https://portal.example:99999",
        "https://a.example; script-src *",
        "https://a.example\nX: y",
        "ftp://portal.example",
        "",
    ],
)
def test_origins_that_are_refused(db, origin):
    with pytest.raises(CommandError, match="is not an origin"):
        create("Portal", f"--origin={origin}")
    assert not Application.objects.exists()


@pytest.mark.parametrize("name", [" ", "x" * 81, "a\nb", "\udcff"])
def test_names_that_are_refused(db, name):
    with pytest.raises(CommandError, match="name: "):
        create(name)


def test_keys_are_changed_with_no_gap(portal):
    acting, browser, old = (
        portal.acting_as("a"),
        portal.browser_of("a"),
        portal.application.keys.get(),
    )
    assert old.last_used_at
    portal.token = services.issue_key(portal.application)[0]
    acting.get("me/").ok()
    services.revoke_key(old)
    acting.get("me/").problem(401, "unauthenticated")
    portal.acting_as("a").get("me/").ok()
    browser.get("me/").ok()


def test_disabling_stops_keys_and_tokens_until_it_is_undone(portal):
    clients = [portal, portal.acting_as("a"), portal.browser_of("a")]
    assert [services.set_disabled(portal.application, True) for _ in range(2)] == [True, False]
    for client in clients:
        client.get("leaderboards/wins/").problem(401, "unauthenticated")
    services.set_disabled(portal.application, False)
    for client in clients:
        client.get("leaderboards/wins/").ok()
