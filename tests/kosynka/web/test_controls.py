"""Taps, drags and keys."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.kosynka.web.decks import ALL, SORTED, SORTED_LINE, stacked
from tests.kosynka.web.tabs import PHONE, Delay

pytestmark = pytest.mark.browser


def lit(tab):
    return tab.page.locator(".legal").evaluate_all("piles => piles.map(p => p.dataset.pile)")


def test_a_game_is_won_by_taps_drags_and_collect(blank_tab):
    tab = blank_tab.deal(SORTED)
    for count, card in enumerate(ALL[:27], 1):
        expect(tab.button("Collect")).to_be_hidden()
        if count % 9:
            tab.card(card).click()
        else:
            tab.card(card).drag_to(tab.pile(f"f{card[1]}"))
        tab.expect_moves(count)
    tab.page.emulate_media(reduced_motion="no-preference")
    tab.click("Collect")
    expect(tab.dialog).to_contain_text("You won!")
    expect(tab.dialog).to_contain_text("This win is unranked")
    game = tab.game
    assert game["status"] == "won"
    tab.expect_moves(game["moves"])
    tab.click("Deal again")
    expect(tab.dialog).to_have_count(0)
    tab.expect_moves(0)


def test_a_tap_takes_the_first_place_and_says_when_there_is_none(tab):
    tab.tap("7H")
    tab.expect_moves(1)
    tab.expect_card("7H", "t2")
    tab.tap("9C")
    expect(tab.message).to_have_text("That card has nowhere to go.")
    tab.tap("AD")
    tab.expect_moves(2)
    tab.tap("AD")
    expect(tab.message).to_contain_text("drag it")
    tab.expect_moves(2)


def test_a_tap_leaves_a_king_that_starts_its_column(blank_tab):
    tab = blank_tab.deal(stacked("KS", "AD AH", "KH", "", "", "", ""), line="AD>f AH>f")
    tab.tap("KS")
    expect(tab.message).to_have_text("That card has nowhere to go.")
    tab.tap("KH")
    tab.expect_moves(3)
    tab.expect_card("KH", "t2")


def double_click(tab, target):
    box = target.bounding_box()
    device = tab.page.context.new_cdp_session(tab.page)
    # One timestamp for both clicks, however slowly a busy machine delivers them.
    click = {"x": box["x"] + 9, "y": box["y"] + 9, "button": "left", "timestamp": time.time()}
    for count in (1, 2):
        for kind in ("mousePressed", "mouseReleased"):
            device.send("Input.dispatchMouseEvent", {"type": kind, "clickCount": count, **click})


def test_a_double_click_plays_one_card_and_falls_neither_into_a_dialog_nor_out_of_it(tab):
    double_click(tab, tab.card("AD"))
    double_click(tab, tab.button("Account"))
    expect(tab.dialog).to_be_visible()
    double_click(tab, tab.pile("stock"))  # behind the dialog, so that the first click closes it
    expect(tab.dialog).to_have_count(0)
    tab.expect_moves(1)
    assert tab.faces()["fD"] == ["AD"]


def test_a_triple_click_plays_one_card(tab):
    device = tab.page.context.new_cdp_session(tab.page)
    (x, y), now = tab.centre("AD"), time.time()
    for count in (1, 2, 3):
        click = {"x": x, "y": y, "button": "left", "clickCount": count}
        click["timestamp"] = now + 0.25 * count
        for kind in ("mousePressed", "mouseReleased"):
            device.send("Input.dispatchMouseEvent", {"type": kind, **click})
        tab.expect_moves(1)
    tab.tap("stock")
    tab.expect_moves(2)
    assert tab.faces()["fD"] == ["AD"]


def test_a_double_tap_by_finger_plays_one_card(new_tab):
    tab = new_tab(**PHONE).deal()
    device = tab.page.context.new_cdp_session(tab.page)
    (x, y), now = tab.centre("AD"), time.time()
    for _ in range(2):
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": now}
            device.send("Input.dispatchTouchEvent", touch)
        tab.expect_moves(1)
    tab.pile("stock").tap()
    tab.expect_moves(2)
    assert tab.faces()["fD"] == ["AD"]


def test_a_slow_second_tap_does_not_play_a_card_that_has_yet_to_turn_up(tab):
    delay = Delay(tab)
    place = tab.centre("AD")
    tab.page.mouse.click(*place)
    tab.page.mouse.click(*place)
    delay.end()
    tab.expect_moves(1)


def test_runs_and_foundation_cards_are_dragged_to_lit_places(tab):
    tab.carry("7H", "t3")
    assert lit(tab) == ["t2", "t3"]
    assert tab.centre("7H") == pytest.approx(tab.centre("t3"), abs=1)
    tab.page.mouse.up()
    tab.expect_moves(1)
    assert lit(tab) == []
    tab.drag("6S", "t3")
    tab.expect_moves(2)
    tab.drag("7H", "t2")
    tab.expect_moves(3)
    assert tab.faces()["t2"] == ["8S", "7H", "6S"]

    tab.drag("AD", "fC")  # any foundation stands for the card's own
    tab.expect_moves(4)
    tab.tap("2D")
    tab.expect_moves(5)
    tab.drag("2D", "t6")
    tab.expect_moves(6)
    assert tab.faces()["t6"] == ["3C", "2D"]


def test_a_drag_that_is_wrong_or_called_off_puts_the_card_back(tab):
    home = tab.centre("7H")
    tab.drag("7H", "t7")
    expect(tab.message).to_have_text("That card cannot go there.")
    tab.drag("7H", "t1")
    tab.carry("7H", "t2")
    tab.press("Escape")
    tab.page.mouse.up()
    assert tab.centre("7H") == home
    tab.tap("stock")
    tab.expect_moves(1)


def test_a_finger_drags_and_taps(new_tab):
    tab = new_tab(**PHONE).deal()
    device = tab.page.context.new_cdp_session(tab.page)

    def touch(kind, *names):
        points = [dict(zip("xy", tab.centre(name), strict=True)) for name in names]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    for ending, pile in (("touchCancel", "t1"), ("touchEnd", "t3")):
        touch("touchStart", "7H")
        touch("touchMove", "t2")
        touch("touchMove", "t3")
        expect(tab.page.locator(".legal")).to_have_count(2)
        touch(ending)
        expect(tab.page.locator(".legal")).to_have_count(0)
        tab.expect_card("7H", pile)
    tab.expect_moves(1)
    tab.pile("stock").tap()
    tab.expect_moves(2)
    tab.card("AS").tap()
    tab.expect_moves(3)


def test_the_stock_draws_three_and_turns_over(blank_tab):
    tab = blank_tab.deal(draw=3)
    tab.tap("stock")
    tab.expect_moves(1)
    assert tab.centre("AS")[0] < tab.centre("2S")[0] < tab.centre("AH")[0] < tab.centre("stock")[0]
    tab.tap("AS")  # covered, so it stays
    tab.tap(*["stock"] * 8)
    tab.expect_moves(9)
    expect(tab.pile("stock")).to_have_accessible_name("Stock, 24 cards")
    tab.tap(*["stock"] * 9)
    expect(tab.message).to_contain_text("A whole pass with no move")


def test_each_key(tab):
    keys = ["Space", "Control+z", "Control+y", "Meta+z", "Meta+Shift+z", "Space"]
    for key, count in zip(keys, [1, 0, 1, 0, 1, 2], strict=True):
        tab.press(key)
        tab.expect_moves(count)
    tab.press("h")
    expect(tab.page.locator(".hinted")).to_have_count(1)
    tab.press("n")
    expect(tab.dialog).to_contain_text("New game")
    tab.press("Escape")
    tab.api.act(tab.game, "abandon").ok()
    tab.deal(SORTED, line=SORTED_LINE).press("c")
    expect(tab.dialog).to_contain_text("You won!")


def test_keys_work_in_a_russian_layout(tab):
    device = tab.page.context.new_cdp_session(tab.page)
    tab.press("Space")
    tab.expect_moves(1)
    control = 2
    for key in ({"key": "я", "code": "KeyZ", "modifiers": control}, {"key": "р", "code": "KeyH"}):
        device.send("Input.dispatchKeyEvent", {"type": "keyDown", **key})
    expect(tab.page.locator(".hinted")).to_have_count(1)
    tab.expect_moves(0)


def test_keys_stay_out_of_text_fields(tab):
    tab.click("Account", "Log in")
    tab.page.keyboard.type("h n c")
    expect(tab.dialog.get_by_label("Username")).to_have_value("h n c")
    tab.press("Escape", "Space")
    tab.expect_moves(1)
    assert tab.game["hints"] == 0


def test_space_draws_after_a_click_on_a_button_but_presses_a_focused_one(tab):
    tab.press("Space")
    tab.click("Undo", "Redo")
    tab.press("Space")
    tab.expect_moves(2)
    tab.button("Undo").focus()
    tab.press("Space")
    tab.expect_moves(1)


def test_every_kind_of_move_is_made_by_keyboard_and_announced(tab):
    heard = tab.page.locator("#announcements p").last
    tab.press("ArrowDown")
    expect(tab.page.get_by_role("button", name="seven of hearts")).to_be_focused()
    tab.press("3")
    expect(heard).to_have_text("seven of hearts to Column 3.")
    tab.press(*["ArrowRight"] * 3, "Enter")
    expect(heard).to_have_text("six of spades to Column 3. Turned up: five of diamonds.")
    expect(tab.card("5D")).to_be_focused()
    tab.press("ArrowLeft", "ArrowUp", "2")
    expect(heard).to_contain_text("seven of hearts and 1 more to Column 2.")
    tab.press("Tab", "Tab", "f")
    expect(tab.card("2D")).to_be_focused()
    tab.press("Enter")
    tab.expect_moves(5)
    tab.press("ArrowUp", *["ArrowLeft"] * 3, "6")
    tab.expect_card("2D", "t6")
    tab.press(*["ArrowRight"] * 4, "Enter")
    expect(heard).to_have_text("Drawn: ace of spades.")
    tab.expect_moves(7)


def test_a_screen_readers_click_plays_a_card(tab):
    tab.page.get_by_role("button", name="ace of diamonds").evaluate("card => card.click()")
    tab.pile("stock").evaluate("stock => stock.click()")
    tab.expect_moves(2)


def test_a_hint_shows_on_the_cards_with_its_reason_until_the_next_move(tab):
    tab.click("Hint")
    expect(tab.page.locator(".hinted")).to_have_count(1)
    hint = tab.api.act(tab.game, "hint").ok()
    expect(tab.message).to_have_text(hint["message"])
    expect(tab.card(hint["move"]["card"])).to_have_class(re.compile("hinted"))
    expect(tab.pile(hint["move"]["to"])).to_have_class(re.compile("suggested"))
    tab.tap("stock")
    expect(tab.page.locator(".hinted, .suggested")).to_have_count(0)
    tab.expect_moves(1)
    assert tab.message.inner_text() == ""
