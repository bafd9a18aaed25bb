"""Contests and challenges, from the invitation to the final table."""

import re
import uuid
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browsers import axe_findings
from tests.clients import RemoteApi
from tests.kosynka.web.decks import ALL, SORTED, SORTED_LINE
from tests.kosynka.web.hosts import Host, serving_page
from tests.kosynka.web.tabs import PHONE, lose_answer

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)> שלום 1"
SPILLS = "content => content.scrollWidth > content.clientWidth"


def stack_rounds(server, contest_id):
    """No route tells a contest's cards, so its deals are changed for known ones."""
    script = (
        "from games.models import Deal; from games.rules import parse_deck;"
        "from games.rules.cards import pack;"
        f"Deal.objects.filter(contest_id='{contest_id}').update(deck=pack(parse_deck('{SORTED}')))"
    )
    server.run("shell", "-c", script, check=True)


def win(tab, collect="Collect"):
    """All but the last card of the columns goes up behind the page's back."""
    expect(tab.dialog).to_have_count(0)
    tab.api.play(tab.game, SORTED_LINE.rpartition(" ")[0])
    tab.set_hidden(False)
    tab.expect_moves(26)
    tab.tap(ALL[26])
    tab.click(collect)


def give_name(tab):
    """A guest who makes a contest is asked for one."""
    name = f"Оля{uuid.uuid4().hex[:6]}"
    tab.dialog.get_by_label("Username").fill(name)
    tab.click("Continue")
    return name


def rows(tab):
    return tab.dialog.locator(".standings tbody tr")


def round_button(tab, number, name):
    return tab.dialog.get_by_role("group", name=re.compile(f" {number}$")).get_by_text(name)


def test_three_players_go_from_the_link_to_the_final_table(tab, new_tab, server):
    tab.tap("AD")
    tab.expect_moves(1)
    own = tab.game
    tab.click("Contests", "New contest")
    organiser = give_name(tab)
    tab.dialog.get_by_label("Name (optional)").fill(MARKUP)
    tab.choose("2", "Random", "A day", "Moves")
    tab.click("Make the contest")
    link = tab.dialog.get_by_label("Link to the contest").input_value()
    [contest] = tab.api.get("contests/").ok()["results"]
    assert (link, contest["rounds"], contest["rank_by"]) == (contest["url"], 2, "moves")
    stack_rounds(server, contest["id"])
    tab.click("Go to the contest")
    expect(tab.dialog).to_contain_text(re.compile("Time left: (23 hours 59 minutes|1 day)"))

    # A new guest, on a phone, wins both rounds.
    masha, name = new_tab(**PHONE, locale="ru"), f"Маша{uuid.uuid4().hex[:6]}"
    masha.visit(link.removeprefix(server.url))
    expect(masha.dialog.locator(".name bdi")).to_have_text(MARKUP)
    expect(masha.dialog).to_contain_text(re.compile(f"{organiser}.*Без подсказок"))
    round_button(masha, 1, "Играть").tap()
    expect(masha.dialog).to_contain_text(re.compile("одна попытка.*не остановятся"))
    assert tab.api.get(f"contests/{contest['id']}/").ok()["entrants"] == 0
    expect(masha.dialog.get_by_label("Ваше имя")).not_to_be_focused()  # no keyboard covers them
    masha.click("У меня есть аккаунт")
    expect(masha.dialog.get_by_label("Пароль")).to_be_visible()
    masha.click("Назад")
    masha.dialog.get_by_label("Ваше имя").fill(name)
    masha.click("Раздать и начать")
    win(masha, "Собрать")
    masha.click("Следующий тур", "Раздать и начать")
    win(masha, "Собрать")
    masha.click("Таблица")

    # The third player is still at it when the contest closes.
    third = new_tab().visit(link.removeprefix(server.url))
    round_button(third, 2, "Play").click()
    third.click("Deal and start")
    expect(third.dialog).to_have_count(0)
    third.tap(*ALL[:2])
    third.expect_moves(2)
    expect(rows(tab)).to_contain_text([name, "2 of 104 cards · playing"])
    rows(tab).last.get_by_role("button").click()
    expect(tab.button("Replay")).to_have_count(0)
    tab.click("Back")

    round_button(tab, 1, "Play").click()
    expect(tab.dialog).to_contain_text("Your own game will wait.")
    tab.click("Deal and start")
    struck = f"contests/{contest['id']}/struck/{tab.api.get('me/').ok()['id']}/"
    expect(tab.dialog).to_have_count(0)
    tab.api.call("PUT", struck).ok(204)
    win(tab)
    expect(tab.dialog).to_contain_text("Struck out by the organiser: no round counts")
    tab.api.call("DELETE", struck).ok(204)
    tab.click("Back to my own game")
    tab.expect_moves(1)
    assert tab.game["id"] == own["id"]
    tab.click("Contests", "Open", "Close the contest", "Close the contest")

    expect(masha.dialog).to_contain_text(re.compile("Вы победили!.*Итоговая таблица"))
    expect(tab.dialog.locator(".outcome")).to_have_text(f"The winner is {name}")
    expect(rows(masha)).to_contain_text([f"{name} (вы)", "52 из 104 карт", "2 из 104 карт"])
    expect(rows(masha).locator("th")).to_have_text(["1", "2", "3"])
    expect(masha.button("Закрыть турнир")).to_have_count(0)
    assert not masha.dialog.locator(".content").evaluate(SPILLS)
    assert axe_findings(masha.page) == []
    rows(masha).last.get_by_role("button").tap()
    expect(masha.button("Дисквалифицировать")).to_have_count(0)
    masha.click("Повтор", "Следующий ход")
    assert masha.faces("dialog")["fC"] == ["AC"]

    tab.click(name, "Strike out")
    expect(rows(tab).locator("th")).to_have_text(["1", "2", "—"])
    expect(rows(tab).last).to_contain_text(name)
    tab.click(name, "Restore")
    expect(rows(tab).first).to_contain_text(name)


def test_a_lost_answer_makes_one_contest_and_a_live_table_keeps_the_focus(tab, server):
    tab.failures_expected = True
    tab.click("Contests")
    expect(tab.dialog).to_contain_text("no contest yet")
    tab.click("New contest")
    give_name(tab)
    tab.choose("Random")
    tab.dialog.get_by_text("Score and passes").click()
    tab.choose("Vegas")
    tab.page.route("**/api/v1/contests/", lose_answer, times=1)
    tab.click("Make the contest")
    expect(tab.dialog).to_contain_text("No connection")
    tab.click("Make the contest", "Go to the contest")
    [contest] = tab.api.get("contests/").ok()["results"]
    assert (contest["scoring"], contest["rank_by"]) == ("vegas", "score")

    tab.click("Play", "Deal and start")
    expect(tab.dialog).to_have_count(0)
    tab.click("New")
    expect(tab.dialog).to_contain_text("its clock runs on")
    tab.click("Close", "Contests", "Give up", "Give up")
    expect(tab.dialog.locator(".rounds")).to_contain_text("Unfinished")
    expect(tab.button("Play")).to_have_count(0)
    tab.button("Invite").focus()
    tab.page.wait_for_event("response", lambda answer: answer.status == 304)
    for _ in range(25):
        RemoteApi(server.url).sign_in().post(f"contests/{contest['id']}/games/", {}).ok(201)
    expect(tab.dialog).to_contain_text("26 entrants")
    expect(tab.button("Invite")).to_be_focused()
    expect(tab.dialog.locator("[data-medal]")).to_have_count(0)  # nobody has a card up
    tab.click("Lower places")
    expect(rows(tab)).to_have_count(1)
    expect(tab.dialog.locator("tfoot")).to_contain_text("(you)")


def test_a_contest_is_made_for_later_changed_found_and_cancelled(tab, server):
    tab.failures_expected = True
    api = tab.api.register(f"Оля{uuid.uuid4().hex[:6]}")
    invitation = {"kind": "random", "name": "For you", "players": [api.player["id"]]}
    RemoteApi(server.url).sign_in().post("contests/", invitation).ok(201)
    tab.click("Contests")
    expect(tab.dialog).to_contain_text(re.compile("Open to you.*For you.*Your contests"))
    tab.click("New contest")
    tab.choose("Random")
    tab.dialog.get_by_text("Help and start time").click()
    start, now = tab.dialog.get_by_label("Start, in your time"), datetime.now(UTC)
    start.fill(f"{now - timedelta(days=2):%F}T12:00")
    tab.click("Make the contest")
    expect(start).to_have_accessible_description(re.compile("That time has passed"))
    start.fill(f"{now + timedelta(days=2):%F}T12:00")
    tab.click("Make the contest", "Go to the contest")
    [made] = api.get("contests/").ok()["results"]

    tab.click("Change")
    tab.dialog.get_by_label("Name").fill("Cup")
    tab.dialog.get_by_label("Allow hints").check()
    start.fill(f"{now + timedelta(days=3):%F}T12:00")
    tab.click("Save")
    expect(tab.dialog).to_contain_text(re.compile("Cup.*Starts in.*Hints allowed"))
    [changed] = api.get("contests/").ok()["results"]
    assert changed["starts_at"] > made["starts_at"]
    assert changed["ends_at"] == made["ends_at"]
    tab.click("Cancel the contest", "Cancel the contest")
    expect(tab.dialog).to_contain_text("no contest yet")


def test_a_reload_after_an_early_close_tells_of_the_round(tab):
    contest = tab.api.post("contests/", {"kind": "random"}).ok(201)
    tab.visit(f"/#contest={contest['id']}").click("Play", "Deal and start")
    expect(tab.page.locator("#deal")).to_contain_text("Contest, round 1")
    api = tab.api
    tab.page.goto("about:blank")
    api.post(f"contests/{contest['id']}/close/").ok()
    expect(tab.visit().message).to_contain_text("That round is over")
    expect(tab.dialog).to_contain_text("Final standings")


def test_a_link_that_leads_nowhere_says_so_and_a_later_contest_opens_by_itself(tab):
    tab.failures_expected = True
    for invitation in ("../me", uuid.uuid4()):
        tab.visit(f"/#contest={invitation}")
        expect(tab.dialog).to_contain_text("There is no such contest here")
        tab.click("Close")
    start = (datetime.now(UTC) + timedelta(seconds=2)).isoformat()
    contest = tab.api.post("contests/", {"kind": "random", "starts_at": start}).ok(201)
    tab.visit(f"/#contest={contest['id']}).")
    expect(tab.button("Play")).to_be_visible()


def test_a_contest_that_is_for_others_or_full_says_so_in_place_of_its_rounds(tab, server):
    other = RemoteApi(server.url).sign_in().get("me/").ok()["id"]
    listed = tab.api.post("contests/", {"kind": "random", "players": [other]}).ok(201)
    full = tab.api.post("contests/", {"kind": "random"}).ok(201)
    crowded = full | {"entrants": 1000}
    tab.page.route(f"**/contests/{full['id']}/", lambda route: route.fulfill(json=crowded))
    for contest, text in ((listed, "not among those who may enter"), (full, "is full")):
        tab.visit(f"/#contest={contest['id']}")
        expect(tab.dialog).to_contain_text(text)
        assert tab.button("Play").count() == 0


def test_embedded_a_challenge_goes_to_the_host_and_a_friend_opens_it(blank_tab, server):
    with serving_page() as url:
        host = Host(server, url)
        player, friend = host.player(MARKUP), host.player()
        player.act(player.play(player.deal(deck=SORTED), "draw"), "abandon").ok()  # unranked
        game = player.act(player.play(player.deal(), "draw"), "abandon").ok()
        framed = host.show(blank_tab, f"token={player.token}")
        framed.expect_moves(0)
        framed.button("History").click()
        expect(framed.button("Share")).to_have_count(2)
        framed.button("Challenge a friend").click()
        contest = framed.heard("contest_created")[0]["contest"]
        assert (contest["game"], contest["url"]) == (game["id"], None)
        expect(framed.dialog.get_by_role("textbox")).to_have_value(contest["id"])
        expect(framed.button("Copy code")).to_be_visible()

        framed = host.show(blank_tab, f"token={friend.token}&contest={contest['id']}")
        expect(framed.dialog.locator(".standings bdi")).to_have_text(MARKUP)
        expect(framed.dialog).to_contain_text(f"Challenger: {MARKUP}")
        framed.button("Play").click()
        expect(framed.dialog).to_contain_text("stands still while this page is hidden")
        framed.button("Deal and start").click()
        expect(framed.frame.locator("#deal")).to_contain_text("Contest, round 1")
        [round_] = friend.get(f"contests/{contest['id']}/").ok()["my_games"]
        assert friend.read({"id": round_})["board"]["tableau"] == game["board"]["tableau"]
