import logging
import os
import socket
import ssl
import subprocess
import threading
import time
from urllib.parse import quote

import pytest
from aiosmtpd.smtp import AuthResult

from kosynka.http.limits.rates import Limit, Rate
from kosynka.players import recovery
from kosynka.players.bans import set_banned
from kosynka.players.models import Player
from tests.clients import PASSWORD, LocalApi
from tests.mail import Mailbox
from tests.mail import mailbox as mailbox
from tests.operators import HISTORY, PLAYERS, Operator, page_of
from tests.servers import KOSYNKA
from tests.stats.results import player_of, win

ADDRESS, NEW_PASSWORD = "Masha@example.org", "a black jack below"


def ask_to_add(api, address=ADDRESS, password=PASSWORD):
    return api.call("PUT", "me/email/", {"email": address, "password": password})


def confirm(code):
    return LocalApi().post("auth/email/confirm/", {"code": code})


def ask_to_reset(address=ADDRESS, **headers):
    return LocalApi().post("auth/reset/", {"email": address}, headers)


def reset(code, password=NEW_PASSWORD):
    return LocalApi().post("auth/reset/confirm/", {"code": code, "password": password})


def log_in(password):
    return LocalApi().post("auth/login/", {"username": "masha", "password": password})


def wait_for_letters():
    for thread in threading.enumerate():
        if "_deliver" in thread.name:
            thread.join()


def is_bad_code(reply):
    return list(reply.problem(400, "invalid")["errors"]) == ["code"]


@pytest.fixture
def masha(db, mailbox):
    """An account with a confirmed address."""
    api = LocalApi().register("masha")
    ask_to_add(api).ok(202)
    confirm(mailbox.next_letter().code).ok(204)
    return api


@pytest.fixture
def reset_code(masha, mailbox):
    ask_to_reset().ok(202)
    return mailbox.next_letter().code


def test_without_the_settings_every_route_says_so(db):
    api = LocalApi().register("masha")
    replies = ask_to_add(api), api.call("DELETE", "me/email/"), confirm("x"), ask_to_reset()
    for reply in (*replies, reset("x")):
        reply.problem(409, "email_disabled")
    assert api.get("").ok()["email_enabled"] is False


def test_an_address_counts_only_once_it_is_confirmed(db, mailbox):
    api = LocalApi(HTTP_HOST="elsewhere.example").register("masha")
    assert api.get("").ok()["email_enabled"] is True
    ask_to_add(api, password="a wrong guess").problem(401, "bad_credentials")
    ask_to_add(api, f" {ADDRESS} ").ok(202)
    letter = mailbox.next_letter()
    assert letter.to == ADDRESS
    assert letter.link == f"https://cards.example.org/#confirm-email&code={quote(letter.code)}"
    assert "email" not in api.get("me/").ok()
    assert is_bad_code(reset(letter.code))
    confirm(letter.code).ok(204)
    assert api.get("me/").ok()["email"] == api.get("me/export/").ok()["player"]["email"] == ADDRESS
    api.call("DELETE", "me/email/").ok(204)
    assert is_bad_code(confirm(letter.code))
    assert "email" not in api.get("me/").ok()


def test_a_reset_signs_in_here_and_out_elsewhere(masha, mailbox):
    game = masha.deal()
    ask_to_reset("mASHA@EXAMPLE.org", **{"Accept-Language": "ru"}).ok(202)
    letter = mailbox.next_letter()
    assert (letter.to, letter.subject) == (ADDRESS, "Новый пароль для «Косынки»")
    assert "/#reset-password&code=" in letter.link
    assert is_bad_code(confirm(letter.code))
    assert list(reset(letter.code, "12345").problem(400, "invalid")["errors"]) == ["password"]
    answer = reset(letter.code).ok()
    masha.get("me/").problem(401, "unauthenticated")
    masha.token = answer["token"]
    assert masha.get("games/current/").ok()["id"] == game["id"]
    assert (log_in(PASSWORD).status, log_in(NEW_PASSWORD).status) == (401, 200)
    assert is_bad_code(reset(letter.code, "yet another phrase"))


@pytest.mark.parametrize("event", ["an hour", "password", "address", "removal", "deletion", "typo"])
def test_what_ends_a_code(masha, mailbox, reset_code, monkeypatch, event):
    if event == "an hour":
        later = time.time() + 3601
        monkeypatch.setattr(time, "time", lambda: later)
    elif event == "password":
        masha.post("me/password/", {"old_password": PASSWORD, "new_password": PASSWORD}).ok(204)
    elif event == "address":
        ask_to_add(masha, "other@example.org").ok(202)
        confirm(mailbox.next_letter().code).ok(204)
    elif event == "removal":
        masha.call("DELETE", "me/email/").ok(204)
    elif event == "deletion":
        masha.post("me/delete/", {"password": PASSWORD}).ok(204)
    else:
        reset_code = reset_code[:-1] + "я"
    assert is_bad_code(reset(reset_code))


def test_an_address_belongs_to_one_account_and_goes_with_it(masha, mailbox):
    petya = LocalApi().register("petya")
    ask_to_add(petya, ADDRESS.upper()).ok(202)
    code = mailbox.next_letter().code
    assert "Another account" in confirm(code).problem(400, "invalid")["detail"]
    masha.post("me/delete/", {"password": PASSWORD}).ok(204)
    confirm(code).ok(204)


def test_both_spellings_of_a_cyrillic_domain_are_one_address(db, mailbox):
    ask_to_add(LocalApi().register("masha"), "masha@Пример.рф").ok(202)
    confirm(mailbox.next_letter().code).ok(204)
    ask_to_reset("masha@xn--e1afmkfd.xn--p1ai").ok(202)
    assert mailbox.next_letter().to == "masha@xn--e1afmkfd.xn--p1ai"


@pytest.mark.parametrize(
    "address", ["", "masha", "a@b.org\nBcc: c@d.org", '"a\x07"@b.org', "ſ@b.org", "a@b..org"]
)
def test_addresses_that_are_refused(db, mailbox, address):
    assert list(ask_to_reset(address).problem(400, "invalid")["errors"]) == ["email"]


def test_who_may_have_no_address(api, portal, masha, mailbox, reset_code):
    Player.objects.filter(username="masha").update(is_staff=True)
    for caller in (api, masha, portal, portal.acting_as("ivan"), portal.browser_of("ivan")):
        ask_to_add(caller).problem(403, "forbidden")
        caller.call("DELETE", "me/email/").problem(403, "forbidden")
    reset(reset_code).problem(403, "forbidden")
    ask_to_reset().ok(202)
    wait_for_letters()
    assert mailbox.is_empty()


def test_a_reset_does_not_get_round_a_ban(masha, reset_code):
    set_banned(player_of(masha), True)
    reset(reset_code).problem(403, "banned")


def test_nobody_else_sees_the_address(masha, visitor):
    player, root = player_of(masha), Operator("root", is_superuser=True)
    win(player)
    texts = [visitor.get(path).text for path in ("players/masha/stats/", "leaderboards/wins/")]
    texts += [root.open(path).text for path in (PLAYERS, page_of(player))]
    assert "confirmed" in texts[-1]
    assert not root.listed(PLAYERS, q=ADDRESS)
    texts.append(root.press(PLAYERS, player, "remove_email", post="yes").text)
    assert "email" not in masha.get("me/").ok()
    assert not [text for text in (*texts, root.open(HISTORY).text) if "masha@" in text.lower()]


def test_known_and_unknown_addresses_get_the_same_answers(masha, mailbox, settings):
    settings.KOSYNKA_RATES = {Limit.RECIPIENT_LETTERS: Rate(2, 3600)}
    for address in (ADDRESS, "nobody@example.org"):
        replies = [ask_to_reset(each) for each in (address, address.upper(), address.lower())]
        assert [(reply.status, reply.text) for reply in replies[:2]] == [(202, "")] * 2
        replies[2].problem(429, "throttled")
    assert [mailbox.next_letter().to for _ in range(2)] == [ADDRESS] * 2
    wait_for_letters()
    assert mailbox.is_empty()


def test_each_caller_has_a_limit(masha, settings):
    settings.KOSYNKA_RATES = {Limit.LETTERS: Rate(2, 3600)}
    assert [ask_to_reset(f"{n}@example.org").status for n in range(3)] == [202, 202, 429]
    statuses = []
    for n in range(3):
        masha.client.defaults["REMOTE_ADDR"] = f"192.0.2.{n}"
        statuses.append(ask_to_add(masha, f"{n}@example.org").status)
    assert statuses == [202, 202, 429]


def test_a_silent_mail_server_holds_up_no_request(masha, settings, monkeypatch, caplog):
    wait_for_letters()
    monkeypatch.setattr(recovery, "_sending", threading.BoundedSemaphore(1))
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.EMAIL_PORT = silent.getsockname()[1]
        ask_to_reset().ok(202)
        connection, _ = silent.accept()  # the letter is still waiting for a greeting
        ask_to_reset().ok(202)
        connection.close()
    wait_for_letters()
    errors = [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR]
    assert [text.split(":")[0] for text in errors] == [
        "A letter was dropped",
        "A letter could not be sent",
    ]
    assert "example.org" not in caplog.text


@pytest.mark.parametrize("way", ["letter", "operator"])
def test_a_reset_lifts_a_lockout(masha, reset_code, settings, way):
    settings.KOSYNKA_RATES = {Limit.WRONG_PASSWORDS: Rate(2, 300)}
    assert [log_in("a wrong guess").status for _ in range(3)] == [401, 401, 429]
    if way == "letter":
        reset(reset_code).ok()
    else:
        form = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
        Operator("root", is_superuser=True).post(page_of(player_of(masha), "password"), form)
    log_in(NEW_PASSWORD).ok()
    assert [log_in("a wrong guess").status for _ in range(3)] == [401, 401, 429]


@pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS")
@pytest.mark.parametrize("scheme", ["smtps", "smtp+tls"])
def test_letters_go_over_tls_with_the_urls_password(scheme, tmp_path):
    pem = tmp_path / "certificate.pem"
    make = "req -x509 -newkey ed25519 -nodes -subj /CN=mail -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *make.split(), "-keyout", pem, "-out", pem], check=True)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(pem)
    box = Mailbox(
        **{"ssl_context" if scheme == "smtps" else "tls_context": tls},
        auth_required=True,
        auth_require_tls=scheme != "smtps",  # aiosmtpd counts only STARTTLS as TLS
        authenticator=lambda *given: AuthResult(success=given[-1] == (b"me@a.org", b"p/w")),
    )
    env = box.environment("https://cards.example.org") | {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "KOSYNKA_DATA_DIR": str(tmp_path),
        "KOSYNKA_SMTP_URL": f"{scheme}://me%40a.org:p%2Fw@127.0.0.1:{box.port}",
        "SSL_CERT_FILE": str(pem),
    }
    box.server.start()
    try:
        subprocess.run([*KOSYNKA, "sendtestemail", ADDRESS], env=os.environ | env, check=True)
    finally:
        box.server.stop()
    assert box.next_letter().to == ADDRESS
