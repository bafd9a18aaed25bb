"""The game in an application's frame."""

import pytest
from playwright.sync_api import expect

from tests.clients import RemoteApi
from tests.deployment.programs import wait_until
from tests.kosynka.web.decks import OPENING, SORTED, SORTED_LINE
from tests.kosynka.web.hosts import Host, serving_page
from tests.kosynka.web.tabs import BLOCKED_STORAGE

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def host(server):
    with serving_page() as url:
        yield Host(server, url)


def test_a_game_is_won_in_the_frame_with_storage_blocked_and_the_host_hears_of_it(blank_tab, host):
    name = "<img src=x onerror=alert(1)> =1+1 שלום"
    player = host.player(name)
    game = player.play(player.deal(deck=SORTED), SORTED_LINE.rpartition(" ")[0])
    blank_tab.page.add_init_script(BLOCKED_STORAGE)
    framed = host.show(blank_tab, f"token={player.token}&lang=ru&tgWebAppVersion=7.0&deck=1")
    assert framed.heard("ready") == [{"source": "kosynka", "type": "ready"}]
    assert blank_tab.page.frames[1].evaluate("location.href") == host.embed
    expect(framed.button("Аккаунт")).to_have_count(0)
    framed.button("семёрка червей").click()
    framed.button("Собрать").click()
    expect(framed.dialog).to_contain_text("Лучшее время")
    expect(framed.button("Зарегистрироваться")).to_have_count(0)
    (ended,) = framed.heard("game_ended")
    assert (ended["game"]["id"], ended["game"]["status"]) == (game["id"], "won")

    framed.button("Раздать снова").click()
    framed.expect_moves(0)
    framed.frame.locator("[data-pile=stock]").click()
    for label in ("Новая", "Раздать"):
        framed.button(label).click()
    assert framed.heard("game_ended", 2)[1]["game"]["status"] == "abandoned"
    expect(framed.dialog).to_have_count(0)
    framed.button("Статистика").click()
    expect(framed.dialog.locator(".name bdi")).to_have_text(name)
    assert len(framed.heard("ready")) == 1


def test_another_origin_cannot_frame_it(blank_tab, host):
    tab = blank_tab
    with (
        serving_page() as stranger,
        tab.page.expect_console_message(lambda line: "frame-ancestors" in line.text),
    ):
        framed = host.show(tab, f"token={host.player().token}", stranger)
    expect(framed.frame.locator("#table")).to_have_count(0)
    assert tab.page.evaluate("heard") == []
    tab.errors.clear()


def test_moves_wait_for_a_new_token_of_the_same_player(tab, host):
    tab.failures_expected = True
    stored = tab.page.evaluate("({...localStorage})")
    player = host.player()
    game = player.deal(deck=OPENING)
    framed = host.show(tab, f"token={player.token}")
    framed.expect_moves(0)
    brief = RemoteApi(tab.url)
    # On a busy machine it may run out before the page has asked whose it is.
    me = player.get("me/").ok()
    tab.page.route("**/me/", lambda route: route.fulfill(json=me), times=1)
    brief.token = host.token(player, expires_in=2)
    with tab.page.expect_response("**/me/"):
        framed.send(brief.token)
    wait_until(lambda: brief.get("me/").status == 401)
    for card in ("ace of diamonds", "seven of hearts", "six of spades"):
        framed.button(card).click()
    assert len(framed.heard("token_expired")) == 1
    expect(framed.message).to_contain_text("Waiting for the site")

    framed.send(host.player().token)
    expect(framed.message).to_contain_text("another player")
    itself = "token => postMessage({type: 'token', token}, '*')"
    tab.page.frames[1].evaluate(itself, player.token)  # not from the host
    tab.page.frames[1].evaluate("setTimeout(() => location.reload())")
    framed.heard("token_expired", 2)
    assert player.read(game)["moves"] == 0
    framed.send(host.token(player))
    framed.expect_moves(3)
    assert player.read(game)["moves"] == 3
    kept = tab.page.frames[1].evaluate("({...localStorage})")
    assert stored.items() <= kept.items()
    assert player.token not in str(kept)


def test_a_player_of_another_world_is_refused_and_the_stored_token_is_not_used(tab, host):
    token = tab.api.token
    framed = host.show(tab, f"token={token}")
    expect(framed.message).to_contain_text("another player")
    assert tab.page.evaluate("heard") == []
    framed = host.show(tab, "lang=en")
    framed.heard("token_expired")
    expect(framed.frame.locator("[data-card]")).to_have_count(0)


def test_a_reload_with_no_host_to_ask_for_a_token_tells_the_player_what_to_do(blank_tab, host):
    tab = blank_tab.visit(f"{host.embed.removeprefix(host.service)}#token={host.player().token}")
    tab.page.reload()
    expect(tab.message).to_contain_text("open it again from the app or chat")


def test_a_frame_follows_its_address_to_another_player(blank_tab, host):
    first, second = host.player(), host.player()
    second.play(second.deal(), "draw draw")
    framed = host.show(blank_tab, f"token={first.token}")
    framed.expect_moves(0)
    address = f"{host.embed}#token={second.token}"
    blank_tab.page.locator("iframe").evaluate("(frame, src) => { frame.src = src }", address)
    framed.expect_moves(2)
