"""The review of an ended game."""

import pytest
from playwright.sync_api import expect

from tests.browsers import axe_findings
from tests.kosynka.web.decks import OPENING, SORTED, SORTED_LINE, SPOILT, SPOILT_LINE
from tests.kosynka.web.tabs import PHONE, faces_of

pytestmark = pytest.mark.browser

DRAW = {"from": "stock", "card": None, "to": "waste"}
ACE_UP = {"from": "t5", "card": "AD", "to": "fD"}
POINT = {"at": 0, "played": DRAW, "better": ACE_UP, "solution": [ACE_UP]}
LATE_POINT = {"at": 0, "played": ACE_UP, "better": DRAW, "solution": [DRAW, DRAW, ACE_UP]}
# The verdicts on the deal and on the end, the turning point, and what the player must read.
FINDINGS = [
    ("lost", "lost", None, "Lost from the start"),
    ("winnable", "lost", POINT | {"foreseeable": True}, "could be won until move 1"),
    ("winnable", "lost", POINT | {"foreseeable": False}, "Bad luck"),
    ("winnable", "lost", LATE_POINT | {"foreseeable": True}, "Draw twice, then A♦"),
    ("winnable", "winnable", None, "It could still be won"),
    ("winnable", "lost", None, "before it found the move"),
    ("winnable", "unknown", None, "may or may not have had a win left"),
    ("unknown", "lost", None, "whether the deal ever could"),
    ("unknown", "unknown", None, "no win, and no proof"),
]
WINNING_STEPS = """async ([game, replay, at, solution]) => {
    const home = document.querySelector("script[src$='main.js']").src;
    const {winningLine} = await import(new URL("review/solution.js", home));
    return winningLine(game, replay, at, solution);
}"""


def graph(tab):
    return tab.dialog.locator(".plot")


def foundations(tab):
    return sum(len(cards) for pile, cards in tab.faces("dialog").items() if pile[0] == "f")


def test_a_stuck_player_ends_the_game_and_sees_where_it_was_lost_and_how_to_win(new_tab):
    tab = new_tab(**PHONE).deal(SPOILT, 3, SPOILT_LINE)
    tab.click("Hint")
    expect(tab.button("End the game and review it")).to_be_visible()
    assert tab.game["status"] == "active"
    tab.click("End the game and review it")
    expect(graph(tab)).to_be_visible()
    game = tab.game
    review = tab.api.act(game, "review").ok()
    point, at = review["turning_point"], review["turning_point"]["at"]
    summary = f"after {game['moves']} moves. The shortest win found takes {review['par']} moves."
    expect(tab.dialog).to_contain_text(summary)
    for text in (f"from move {at + 1}", "no win left"):
        expect(tab.dialog.get_by_text(text, exact=True)).to_be_visible()
    luckiest = max(review["luck"]["cards"], key=lambda card: card["luck"])
    tab.dialog.get_by_role("button", name="Luckiest:").first.click()
    expect(graph(tab)).to_have_attribute("aria-valuenow", str(luckiest["at"]))
    tab.click(f"The turning point: Move {at + 1}")
    before = tab.api.act(game, "analysis", {"to_move": at}).ok()["board"]
    assert tab.faces("dialog") == faces_of(before)
    for name in ("played", "better"):
        arrow = tab.dialog.locator(f".arrows .{name}")
        expect(arrow).to_have_attribute("data-move", f"{point[name]['from']} {point[name]['to']}")
    assert axe_findings(tab.page) == []

    graph(tab).tap(position={"x": graph(tab).bounding_box()["width"] * 10 / game["moves"], "y": 35})
    expect(graph(tab)).to_have_attribute("aria-valuenow", "10")
    graph(tab).press("ArrowRight")
    expect(tab.dialog).to_contain_text(f"After move 11: {review['chances'][11]:.0%}")
    expect(tab.dialog.locator(".arrows g")).to_have_count(0)
    graph(tab).press("End")
    assert tab.faces("dialog") == faces_of(game["board"])
    tab.click(f"The turning point: Move {at + 1}")
    expect(graph(tab)).to_have_attribute("aria-valuenow", str(at))

    tab.click("Hidden cards")
    columns = [cards for pile, cards in tab.faces("dialog").items() if pile[0] == "t"]
    assert [column[0] for column in columns[3:]] == SPOILT.split()[3:7]
    hidden = sum(column["down"] for column in before["tableau"])
    assert tab.dialog.locator(".peeked").count() == hidden
    tab.click("Hidden cards")
    assert tab.faces("dialog") == faces_of(before)

    tab.choose("Winning line")
    expect(tab.dialog).to_contain_text(f"{at} / {at + len(point['solution'])}")
    tab.press("ArrowRight")
    expect(tab.dialog).to_contain_text(f"{at + 1} / {at + len(point['solution'])}")
    tab.dialog.get_by_role("slider", name="Moves").press("End")
    assert foundations(tab) == 52

    # Each step of that line turns up the very cards that the server would.
    replay = tab.api.get(f"games/{game['id']}/replay/").ok()
    steps = tab.page.evaluate(WINNING_STEPS, [game, replay, at, point["solution"]])
    expect(tab.button("Deal again")).to_be_visible()
    tab.click(f"Play it again from move {at + 1}")
    expect(tab.dialog).to_have_count(0)
    tab.expect_moves(at)
    again = tab.game
    assert (again["board"], tab.api.read(game)["status"]) == (before, "abandoned")
    with tab.page.expect_response("**/hint/") as hint:
        tab.click("Hint")
    assert hint.value.request.post_data_json["solver"]
    tab.api.act(again, "moves", {"moves": point["solution"]}).ok()
    true_steps = tab.api.get(f"games/{again['id']}/replay/").ok()["steps"]
    assert steps == [{name: step[name] for name in steps[0]} for step in true_steps]


def test_a_win_has_its_par_and_the_solvers_line(blank_tab):
    tab = blank_tab.deal(SORTED, line=SORTED_LINE)
    tab.click("Collect", "Review")
    expect(tab.dialog).to_contain_text("76 moves, par 76")
    expect(tab.dialog).to_contain_text("A win at par")
    tab.choose("Solver’s win")
    expect(tab.dialog).to_contain_text("Next: ")
    tab.dialog.get_by_role("slider", name="Moves").press("End")
    assert foundations(tab) == 52
    tab.click("Back")
    expect(tab.dialog).to_contain_text("You won!")


def test_history_reviews_only_ended_open_deals_and_claims_no_more_than_the_verdicts(tab):
    api = tab.api
    api.act(api.play(api.deal(deck=OPENING, passes=2), "draw"), "abandon").ok()
    api.act(api.play(api.deal(kind="daily"), "draw"), "abandon").ok()
    in_play = api.play(api.deal(), "draw")
    answer = {"par": None, "chances": [0.5, 0.25], "luck": None}
    tab.page.route("**/review/", lambda route: route.fulfill(json=answer))
    tab.click("History")
    expect(tab.button("Replay")).to_have_count(3)
    for deal, end, point, text in FINDINGS:
        answer.update(deal=deal, end=end, turning_point=point)
        tab.click("Review")
        findings = tab.dialog.locator(".findings")
        expect(findings).to_contain_text(text)
        assert findings.locator(".par").inner_text() == "Unfinished after 1 move."
        assert findings.get_by_role("radio").count() == (2 if deal == "winnable" else 0)
        tab.click("Back")
    tab.click("Review")
    expect(tab.dialog.locator("[data-pile=stock]")).to_have_attribute("data-passes-left", "1")
    tab.click("Play it again", "Keep my game")
    tab.expect_moves(1)
    assert (tab.game["id"], tab.game["status"]) == (in_play["id"], "active")
