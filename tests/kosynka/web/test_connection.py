"""Slow, lost and refused requests, reloads and other tabs."""

import pytest
from playwright.sync_api import expect

from tests.deployment.programs import wait_until
from tests.kosynka.web.decks import OPENING

pytestmark = pytest.mark.browser

MOVE = "**/move/"


class Delay:
    """Holds requests on their way to the server, for as long as the test likes."""

    def __init__(self, tab, pattern=MOVE):
        self.held, self.is_over = [], False
        tab.page.route(pattern, self._hold)

    def _hold(self, route):
        self.held.append(route)
        if self.is_over:
            route.continue_()

    def end(self):
        self.is_over = True
        for route in self.held.copy():
            route.continue_()


def lose_answer(route):
    route.fetch()
    route.abort()


def clock_call(tab, action):
    return tab.page.expect_response(f"**/{action}/")


def test_a_first_visit_deals_and_a_reload_carries_on(blank_tab):
    tab = blank_tab
    delay = Delay(tab, "**/api/v1/games/")
    with tab.page.expect_request("**/api/v1/games/"):
        tab.page.goto(tab.url)
    expect(tab.page.locator("[data-moves]")).to_have_count(0)
    delay.end()
    tab.expect_moves(0)
    expect(tab.page.locator("[data-card]")).to_have_count(7)
    tab.tap("stock")
    tab.expect_moves(1)
    tab.visit().expect_moves(1)
    assert len(tab.api.get("games/").ok()["results"]) == 1


def test_a_link_is_dealt_once(tab):
    tab.tap("AD")
    tab.expect_moves(1)
    assert tab.page.url == tab.url + "/"
    tab.page.reload()
    tab.expect_moves(1)
    tab.deal(OPENING.replace(" ", "")).expect_moves(1)
    tab.deal(draw=3).expect_moves(0)
    expect(tab.message).to_contain_text("on record as unfinished")


def test_a_bad_link_says_why_and_keeps_the_game(tab):
    tab.failures_expected = True
    tab.tap("AD")
    tab.expect_moves(1)
    tab.deal(OPENING.replace("9C", "7H")).expect_moves(1)
    expect(tab.message).to_contain_text("cannot be read")
    expect(tab.message).to_contain_text("9C")


def test_a_move_shows_at_once_and_later_gestures_wait_to_be_checked(tab):
    delay = Delay(tab)
    tab.tap("AD")
    tab.expect_card("AD", "fD")
    tab.drag("7H", "t3")
    tab.drag("9C", "t2")  # will not fit
    tab.tap("6S")  # fits only once 7H has moved
    tab.tap("stock", "waste")  # a card that nobody has seen yet
    tab.tap("stock")
    tab.press("Control+z")
    expect(tab.page.locator("[data-moves]")).to_have_attribute("data-moves", "0")
    assert len(delay.held) == 1
    with tab.page.expect_response("**/undo/"):
        delay.end()
    tab.expect_moves(5)
    cards = [route.request.post_data_json["card"] for route in delay.held]
    assert cards == ["AD", "7H", "6S", None, "AS", None]


def test_fast_play_on_a_slow_line_drops_nothing(tab):
    tab.page.emulate_media(reduced_motion="no-preference")
    places = [tab.centre(name) for name in ("7H", "6S", "AD", *["stock", "waste"] * 3)]
    device = tab.page.context.new_cdp_session(tab.page)
    device.send("Network.enable")
    speed = {"latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}
    device.send("Network.emulateNetworkConditions", {"offline": False, **speed})
    for place in places:
        tab.page.mouse.click(*place)
    tab.expect_moves(9)
    assert tab.faces()["fS"] == ["AS", "2S"]


def test_moves_made_offline_are_played_when_the_connection_is_back(tab):
    tab.failures_expected = True
    tab.page.context.set_offline(True)
    tab.tap("stock", "AD")
    expect(tab.message).to_contain_text("No connection")
    tab.page.context.set_offline(False)
    tab.expect_moves(2)
    assert tab.message.inner_text() == ""


def test_a_lost_answer_doubles_nothing_and_drops_nothing(tab):
    tab.failures_expected = True
    for action in ("move", "undo", "redo"):
        tab.page.route(f"**/{action}/", lose_answer, times=1)
    tab.press("Space", "Space", "Control+z", "Control+y", "Space")
    tab.expect_moves(3)
    assert tab.game["version"] == 5
    assert tab.message.inner_text() == ""


def test_a_lost_answer_to_a_tap_on_an_unseen_card_drops_nothing(tab):
    tab.failures_expected = True
    delay = Delay(tab)
    with tab.page.expect_request(MOVE):
        tab.tap("stock")
    tab.page.route(MOVE, lose_answer, times=1)
    tab.tap("waste", "stock")
    delay.end()
    tab.expect_moves(3)
    tab.expect_card("AS", "fS")


def test_a_lost_deal_is_not_dealt_twice(tab):
    tab.failures_expected = True
    dealt = []

    def lose(route):
        dealt.append(route.fetch().json()["id"])
        route.abort()

    tab.page.route("**/api/v1/games/", lose, times=1)
    tab.click("New", "Deal")
    expect(tab.dialog).to_have_count(0)
    assert dealt == [tab.game["id"]]


@pytest.mark.parametrize(("status", "text"), [(429, "Too many requests"), (502, "server is busy")])
def test_a_refusal_that_will_pass_is_waited_out(tab, status, text):
    tab.failures_expected = True
    tab.page.route(MOVE, lambda route: route.fulfill(status=status, headers={"Retry-After": "1"}))
    tab.tap("AD")
    expect(tab.message).to_contain_text(text)
    tab.page.unroute(MOVE)
    tab.expect_moves(1)
    assert tab.message.inner_text() == ""


def test_a_move_that_the_server_fails_is_taken_back(tab):
    tab.failures_expected = True
    tab.page.route(MOVE, lambda route: route.fulfill(status=500), times=1)
    tab.tap("AD")
    expect(tab.message).to_contain_text("Something went wrong")
    tab.expect_moves(0)
    tab.tap("AD")
    tab.expect_moves(1)


def test_a_game_changed_on_another_device_is_caught_up_with(tab):
    tab.failures_expected = True
    tab.api.play(tab.game, "7H>t3")
    tab.tap("AD")
    expect(tab.message).to_contain_text("changed in another tab or on another device")
    tab.expect_moves(1)
    tab.api.play(tab.api.deal(), "draw draw")
    tab.tap("AD")
    expect(tab.message).to_contain_text("was ended in another tab")
    tab.expect_moves(2)


def test_a_revoked_token_leads_to_a_new_guest(tab):
    tab.failures_expected = True
    revoked = tab.api
    revoked.post("auth/logout/").ok(204)
    tab.tap("AD")
    expect(tab.message).to_contain_text("You were signed out")
    expect(tab.page.locator("#deal")).to_contain_text("Random")
    tab.tap("stock")
    tab.expect_moves(1)
    assert tab.api.token != revoked.token


def test_guests_are_not_made_one_after_another_when_every_token_is_refused(blank_tab):
    tab = blank_tab
    tab.failures_expected = True
    refusal = {"code": "unauthenticated", "detail": "No token came."}
    tab.page.route("**/games/**", lambda route: route.fulfill(status=401, json=refusal))
    tab.page.goto(tab.url)
    expect(tab.message).to_have_text("No token came.")
    assert tab.api.get("me/").ok()["guest"]


def test_two_tabs_play_one_game(tab, open_tab):
    tab.tap("AD")
    tab.expect_moves(1)
    other = open_tab(tab.page.context).visit()
    other.expect_moves(1)
    other.tap("7H")
    tab.expect_moves(2)
    tab.tap("6S")
    other.expect_moves(3)
    other.click("New", "Deal")
    tab.expect_moves(0)


def test_a_hidden_tab_pauses_the_clock(tab):
    tab.tap("stock")
    tab.expect_moves(1)
    for hidden, action in ((True, "pause"), (False, "resume")):
        with clock_call(tab, action):
            tab.set_hidden(hidden)
        assert tab.game["clock"]["running"] is not hidden
    clock = tab.page.get_by_role("timer")
    expect(clock).not_to_have_text(clock.inner_text())


def test_a_move_that_arrives_after_hiding_does_not_leave_the_clock_running(tab):
    delay = Delay(tab)
    with tab.page.expect_request(MOVE):
        tab.tap("stock")
    tab.set_hidden(True)
    with clock_call(tab, "pause"):
        delay.end()
    assert not tab.game["clock"]["running"]


def test_a_closed_tab_pauses_the_clock(tab):
    tab.tap("stock")
    tab.expect_moves(1)
    api, game = tab.api, tab.game
    assert game["clock"]["running"]
    tab.page.close(run_before_unload=True)
    wait_until(lambda: not api.read(game)["clock"]["running"])


def test_a_visible_tab_keeps_the_clock_going(new_tab):
    tab = new_tab()
    tab.page.clock.install()
    tab.deal().tap("stock")
    tab.expect_moves(1)
    tab.api.act(tab.game, "pause").ok()
    with clock_call(tab, "resume"):
        tab.page.clock.fast_forward("02:00")
    assert tab.game["clock"]["running"]


def test_the_game_plays_with_storage_blocked(blank_tab):
    tab = blank_tab
    tab.page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw 1 }})")
    tab.deal().tap("stock")
    tab.expect_card("AS", "waste")
