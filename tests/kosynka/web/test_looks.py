"""Fit, motion, language, settings and accessibility."""

import pytest
from playwright.sync_api import expect

from tests.browsers import axe_findings
from tests.kosynka.web.decks import ALL, LONGEST, LONGEST_LINE, LONGEST_RUN, SORTED, SORTED_LINE
from tests.kosynka.web.hosts import Host, serving_page
from tests.kosynka.web.tabs import DESKTOP, LOW_PHONE, PHONE

pytestmark = pytest.mark.browser

SCREENS = [(360, 640), (640, 360), (568, 320), (844, 390), (768, 1024), (1280, 720), (1920, 1080)]
# Cards and buttons that are cut off by the screen, spill their label, or cannot be reached.
MISFITS = """() => [...document.querySelectorAll("[data-card]:not(.buried), button:not([hidden])")]
    .filter(element => {
        const box = element.getBoundingClientRect();
        const whole = (element.querySelector(".face") ?? element).getBoundingClientRect();
        const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        return element.ariaHidden !== "true" && getComputedStyle(element).display !== "none" && (
            !element.contains(hit) || box.height < 15
            || whole.x < 0 || whole.y < 0 || whole.right > innerWidth || whole.bottom > innerHeight
            || (element.matches(".tools *") && element.scrollWidth > element.clientWidth));
    }).map(element => element.dataset.card ?? element.id)"""
COUNT_ANIMATIONS = """() => {
    const animate = Element.prototype.animate;
    window.animated = [];
    Element.prototype.animate = function (...frames) {
        animated.push(this.dataset.card ?? this.className);
        return animate.apply(this, frames);
    };
}"""
LAID_OUT = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.mark.parametrize("locale", ["en", "ru"])
def test_the_longest_column_fits_every_screen(new_tab, locale):
    tab = new_tab(locale=locale).deal(LONGEST, 3, LONGEST_LINE)
    assert tab.faces()["t7"] == ["KS", *LONGEST_RUN]
    for width, height in SCREENS:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.evaluate(LAID_OUT)
        assert tab.page.evaluate(MISFITS) == [], (width, height)
        assert tab.centre("fH")[0] < width / 2 < tab.centre("waste")[0] < tab.centre("stock")[0]
        assert tab.card("AS").bounding_box()["width"] >= 40


@pytest.mark.parametrize("screen", [PHONE, LOW_PHONE], ids=["upright", "low"])
def test_collects_arrival_moves_no_other_button(new_tab, screen):
    tab = new_tab(**screen).deal(SORTED, line=SORTED_LINE.rpartition(" ")[0])
    before = [tab.button(name).bounding_box() for name in ("Undo", "Hint", "New")]
    tab.card(ALL[26]).tap()
    expect(tab.button("Collect")).to_be_visible()
    assert [tab.button(name).bounding_box() for name in ("Undo", "Hint", "New")] == before
    assert tab.page.evaluate(MISFITS) == []


def test_on_a_low_screen_messages_stay_above_the_cards_and_name_no_key(new_tab):
    tab = new_tab(**LOW_PHONE, locale="ru").deal(line="AD>f")
    tab.failures_expected = True
    tab.card("AD").tap()
    expect(tab.message).to_have_text("Чтобы снять карту с базы, перетащите её.")
    tab.page.context.set_offline(True)
    tab.pile("stock").tap()
    tab.card("9C").tap()
    expect(tab.message).to_contain_text("на этом устройстве. Эту карту некуда положить.")
    message = tab.message.bounding_box()
    assert message["y"] + message["height"] <= tab.card("7H").bounding_box()["y"]
    tab.click("Новая")
    tab.choose("Своя")
    for pinned in (tab.button("Раздать"), tab.dialog.get_by_text("останется в истории")):
        expect(pinned).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("motion", "moved"), [("no-preference", {"AD", "face", "back"}), ("reduce", set())]
)
def test_cards_glide_and_turn_unless_motion_is_reduced(tab, motion, moved):
    tab.page.emulate_media(reduced_motion=motion)
    tab.page.evaluate(COUNT_ANIMATIONS)
    tab.tap("AD")
    tab.expect_moves(1)
    assert set(tab.page.evaluate("animated")) == moved


def set_language(tab, name):
    tab.page.locator("#settings").click()
    tab.dialog.get_by_role("radio", name=name).click()
    tab.press("Escape")


def test_the_language_is_the_browsers_until_it_is_switched(new_tab):
    tab = new_tab(locale="ru-RU").deal()
    expect(tab.page.locator("html")).to_have_attribute("lang", "ru")
    expect(tab.card("7H")).to_have_accessible_name("семёрка червей")
    expect(tab.pile("stock")).to_have_accessible_name("Колода, 24 карты")
    for hint, language, switch in (("Подсказка", "ru", "English"), ("Hint", "en", "Русский")):
        ace = {"ru": "#rank-Т", "en": "#rank-A"}[language]  # as the hints write it
        expect(tab.card("AD").locator(".rank")).to_have_attribute("href", ace)
        expect(tab.page.locator(ace)).to_be_attached()
        tab.click(hint)
        expected = tab.api.post(f"games/{tab.game['id']}/hint/", {}, {"Accept-Language": language})
        expect(tab.message).to_have_text(expected.ok()["message"])
        set_language(tab, switch)
    set_language(tab, "English")
    expect(tab.visit().card("7H")).to_have_accessible_name("seven of hearts")


def test_the_settings_change_the_table_and_are_kept(new_tab):
    tab = new_tab(**PHONE, color_scheme="dark").deal(LONGEST, 3, LONGEST_LINE)
    colours = "cards => new Set(cards.map(card => getComputedStyle(card).color)).size"
    faces, rank = tab.page.locator("#table .face > svg"), tab.card("AS").locator(".rank")
    assert faces.evaluate_all(colours) == 2
    usual_rank = rank.bounding_box()["height"]
    expect(tab.page.locator("html")).to_have_attribute("data-theme", "dark")
    tab.click("Settings")
    tab.choose("Light")
    for name in ("Four-colour suits", "Large ranks", "Left-handed layout", "Hide the clock"):
        tab.dialog.get_by_label(name).check()
    assert axe_findings(tab.page) == []

    expect(tab.visit().page.locator("html")).to_have_attribute("data-theme", "light")
    expect(tab.page.get_by_role("timer")).to_be_hidden()
    assert faces.evaluate_all(colours) == 4
    assert rank.bounding_box()["height"] > 1.3 * usual_rank
    for width, height in SCREENS[:3]:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.evaluate(LAID_OUT)
        assert tab.page.evaluate(MISFITS) == [], (width, height)
        assert tab.centre("stock")[0] < tab.centre("waste")[0] < width / 2 < tab.centre("fH")[0]
    tab.pile("stock").focus()
    tab.press("ArrowDown")
    expect(tab.card("JD")).to_be_focused()


def test_a_selected_link_can_be_read_in_the_dark(new_tab):
    tab = new_tab(**PHONE, color_scheme="dark").deal(SORTED, line=SORTED_LINE)
    tab.click("Collect", "Share")
    colours = """(element, part) => {
        const {color, backgroundColor} = getComputedStyle(element, part);
        return [color, backgroundColor];
    }"""
    selected = tab.dialog.get_by_role("textbox").evaluate(colours, "::selection")
    assert selected == tab.button("Copy link").evaluate(colours)


def test_an_embedding_page_sets_the_default_looks_and_the_player_may_change_them(blank_tab, server):
    with serving_page() as url:
        host = Host(server, url)
        fragment = f"token={host.player().token}&theme=dark&suits=four&hand=nonsense"
        framed = host.show(blank_tab, fragment)
        framed.button("Settings").click()
        expect(framed.dialog.get_by_label("Dark")).to_be_checked()
        framed.dialog.get_by_label("Four-colour suits").uncheck()
        html = host.show(blank_tab, fragment.replace("dark", "light")).frame.locator("html")
        for name, value in {"theme": "light", "suits": "two", "hand": "right"}.items():
            expect(html).to_have_attribute(f"data-{name}", value)


@pytest.mark.parametrize(
    "screen", [DESKTOP, PHONE | {"color_scheme": "dark"}], ids=["desktop", "dark-phone"]
)
def test_axe_finds_nothing_serious(new_tab, screen):
    tab = new_tab(**screen).deal(SORTED, line=SORTED_LINE + " draw")
    tab.click("Hint")
    expect(tab.message).not_to_be_empty()
    assert axe_findings(tab.page) == []
    tour = [
        (["Collect"], "Best time"),
        (["Share"], "same cards"),
        (["Back", "Replay"], "0 /"),
        (["Close", "Statistics"], "Win rate"),
        (["Close", "History"], "Won"),
        (["Close", "Leaderboards"], "ten rated games"),
        (["Close", "Rules"], "Keyboard"),
        (["Close", "New"], "honest shuffle"),
        (["Close", "Account"], "You are a guest"),
        (["Register"], "Username"),
    ]
    for buttons, text in tour:
        tab.click(*buttons)
        expect(tab.dialog).to_contain_text(text)
        assert axe_findings(tab.page) == [], buttons
        assert tab.dialog.locator(".content").evaluate("c => c.scrollWidth <= c.clientWidth")
