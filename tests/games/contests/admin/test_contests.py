import re
from datetime import timedelta

import pytest

from games.contests.admin import contests
from games.contests.models import Contest
from games.models import Deal, Game
from games.rules import format_deck, parse_deck
from games.rules.cards import pack
from kosynka.players.deletion import delete_player
from tests.clients import PASSWORD, LocalApi
from tests.operators import (
    CONTESTS,
    GAMES,
    Operator,
    buttons,
    cards_on,
    history,
    messages,
    page_of,
    sheet,
)
from tests.stats.results import SOLVED, deal_solved, player_of

DECK = parse_deck(SOLVED["deck"])


def organise(api, **terms):
    made = api.post("contests/", {"kind": "random", **terms}).ok(201)
    Deal.objects.filter(contest_id=made["id"]).update(deck=pack(DECK))
    return Contest.objects.get(id=made["id"])


def enter(api, contest):
    return api.post(f"contests/{contest.id}/games/", {"round": 1}).ok(201)


def as_player(operator):
    body = {"username": operator.player.username, "password": PASSWORD}
    return LocalApi().sign_in("login", body)


@pytest.fixture
def cup(api, clock):
    """Маша has won its first round, and petya is playing it."""
    contest = organise(api, name="=Кубок <b>ёлки</b>", rounds=2)
    masha, petya = LocalApi().register("Маша"), LocalApi().register("petya")
    game = enter(masha, contest)
    clock.advance(seconds=90)
    masha.play(game, SOLVED["solution"])
    petya.play(enter(petya, contest), "draw")
    return contest


def ranks(page):
    return [(line.row.rank, str(line.player)) for line in page.context["lines"]]


def everything_about(operator, game):
    """The pages and files in which a card of this game could appear."""
    paths = ["/admin/", GAMES, f"{GAMES}export/", page_of(game.player), CONTESTS]
    paths += [page_of(game, view) for view in ("change", "table", "history", "delete")]
    paths += [f"{page_of(game, 'table')}?step={step}" for step in (0, 1, 30)]
    paths += [page_of(Contest.objects.get(), view) for view in ("change", "export")]
    return [operator.open(path).getvalue().decode() for path in paths]


def names_a_card(texts):
    marks = ("data-card", format_deck(DECK), pack(DECK), *"♣♦♥♠")
    return any(mark in text for mark in marks for text in texts)


LOOKING = ("view_game", "delete_game", "view_player", "view_contest")


def test_its_cards_are_withheld_until_it_closes(cup, clock):
    won = Game.objects.get(status="won")
    plain, trusted = Operator("plain", *LOOKING), Operator("trusted", "watch_daily", *LOOKING)
    for game in Game.objects.all():
        assert not names_a_card(everything_about(plain, game))
    assert cards_on(page := trusted.open(page_of(won)))
    assert format_deck(DECK) not in page.text
    clock.now = cup.ends_at
    assert cards_on(page := plain.open(page_of(won)))
    assert format_deck(DECK) in page.text


def test_nobody_sees_its_cards_unless_the_check_on_entrants_is_registered(cup, root, monkeypatch):
    monkeypatch.setattr("games.admin.secrecy._takes_part", None)
    assert not names_a_card(everything_about(root, Game.objects.get(status="won")))


def test_a_superuser_who_takes_part_sees_only_their_own_cards(cup, root):
    own = enter(as_player(root), cup)
    assert not names_a_card(everything_about(root, Game.objects.get(status="won")))
    seen = {column["up"][0] for column in own["board"]["tableau"]}
    assert cards_on(root.open(f"{GAMES}{own['id']}/change/")) == seen


def test_nor_does_one_who_organises_it_see_any(root, api):
    api.play(enter(api, organise(as_player(root))), SOLVED["solution"])
    assert not names_a_card(everything_about(root, Game.objects.get()))


def test_a_challengers_own_game_is_withheld_too(api):
    game, plain = deal_solved(api), Operator("plain", *LOOKING)
    api.play(game, SOLVED["solution"])
    assert format_deck(DECK) in plain.open(page_of(Game.objects.get())).text
    api.post("contests/", {"game": game["id"]}).ok(201)
    assert not names_a_card(everything_about(plain, Game.objects.get()))
    assert page_of(Contest.objects.get()) in plain.open(page_of(Game.objects.get())).text


def test_the_standings_and_their_file_are_the_apis(cup, root, api, monkeypatch):
    enter(leaver := LocalApi().sign_in(), cup)
    delete_player(player_of(leaver))
    page = root.open(page_of(cup))
    assert ranks(page) == [(1, "Маша"), (2, "petya"), (None, "None")]
    assert "deleted player" in page.text
    assert "<b>" not in page.text + root.open(CONTESTS).text
    expected = api.get(f"contests/{cup.id}/standings/").ok()["results"]
    rows = sheet(root.open(page_of(cup, "export")))
    assert [(row["rank"], row["time_ms"], row["cards"]) for row in rows] == [
        (str(row["rank"] or ""), str(row["value"]), str(row["cards"])) for row in expected
    ]
    assert (rows[0]["round1_status"], rows[0]["round2_status"]) == ("won", "")
    assert [row["unranked_reason"] for row in rows] == ["", "", "deleted"]
    assert len(root.listed(GAMES, deal__contest_id=cup.id)) == 2
    monkeypatch.setattr(contests, "PAGE", 1)
    assert ranks(root.open(page_of(cup), {"page": 2})) == [(2, "petya")]
    assert ranks(root.open(page_of(cup), {"page": "\0"})) == [(1, "Маша")]


def test_striking_out_and_restoring(cup, root):
    def addresses(page):
        return re.findall(r'formaction="([^"]*struck[^"]*)"', page.text)

    strike = addresses(root.open(page_of(cup)))[0]
    page = root.post(strike, follow=True)
    assert ranks(page) == [(1, "petya"), (None, "Маша")]
    assert sheet(root.open(page_of(cup, "export")))[1]["unranked_reason"] == "struck"
    assert messages(root.post(strike, follow=True)) == ["Needed no change: 1."]
    assert ranks(root.post(addresses(page)[1], follow=True))[0] == (1, "Маша")
    assert history(root, cup) == ["Struck out: Маша", "Entrant restored: Маша"]
    assert Operator("vera", "view_contest").post(strike).status_code == 403


def test_closing_asks_first(cup, root, api):
    assert Operator("vera", "view_contest").press(CONTESTS, cup, "close", post=1).status_code == 403
    assert "cannot be opened again" in root.press(CONTESTS, cup, "close").text
    assert api.get(f"contests/{cup.id}/").ok()["status"] == "open"
    page = root.press(CONTESTS, cup, "close", post="yes")
    assert buttons(page) == []
    assert page.context["lines"][1].rounds[0].status == "abandoned"
    assert api.get(f"contests/{cup.id}/").ok()["status"] == "closed"
    assert messages(root.act(CONTESTS, "close", cup, post="yes")) == ["Needed no change: 1."]


def save_terms(operator, page, **changes):
    """Send the form back as a browser would."""
    inputs = [
        dict(re.findall(r'(\w+)(?:="(.*?)")?', tag))
        for tag in re.findall("<input (.*?)>", page.text)
    ]
    sent = {
        tag["name"]: tag.get("value", "on" if "checked" in tag else "")
        for tag in inputs
        if "name" in tag
    }
    return operator.post(page.request["PATH_INFO"], sent | changes, follow=True)


def test_changing_the_terms(root, api, clock):
    contest = organise(api, starts_at="2026-12-25T10:00:00.123Z")
    path, page = f"contests/{contest.id}/", root.open(page_of(contest, "terms"))
    api.call("PATCH", path, {"name": "Named since"}).ok()
    assert "has passed" in save_terms(root, page, starts_at="2026-12-24T09:00").text
    save_terms(root, page, ends_at="2026-12-26T10:00", hints="on", undo="")
    assert (
        api.get(path).ok().items()
        >= {
            "name": "Named since",
            "starts_at": "2026-12-25T10:00:00.123Z",
            "ends_at": "2026-12-26T10:00:00.000Z",
            "undo": False,
            "hints": True,
        }.items()
    )
    assert history(root, contest) == ["Changed ends (UTC), Undo allowed and Hints allowed."]
    clock.advance(days=1, seconds=1)
    assert "has started" in save_terms(root, page, pause="on").text
    save_terms(root, root.open(page_of(contest, "terms")), name="Renamed")
    assert api.get(path).ok()["name"] == "Renamed"
    assert Operator("vera", "view_contest").get(page_of(contest, "terms")).status_code == 403


def test_cancelling_a_contest_with_no_entrant(root, api):
    path = page_of(contest := organise(api), "delete")
    assert path in root.open(page_of(contest)).text
    assert Operator("vera", "change_contest").post(path, {"post": "yes"}).status_code == 403
    root.post(path, {"post": "yes"})
    assert (Contest.objects.count(), Deal.objects.count()) == (0, 0)


def test_a_challenge_has_a_title_and_the_challengers_game_which_warns_before_it_goes(root, api):
    own = api.act(api.play(api.deal(), "draw"), "abandon").ok()
    challenge = Contest.objects.get(id=api.post("contests/", {"game": own["id"]}).ok(201)["id"])
    played = enter(LocalApi().sign_in(), challenge)
    api.deal()
    assert f"<h2>Challenge {challenge.id.hex[:8]}</h2>" in root.open(page_of(challenge)).text
    listed = root.listed(GAMES, deal__contest_id=challenge.id)
    assert {str(game.id) for game in listed} == {own["id"], played["id"]}
    assert "Challengers’ results" in root.open(page_of(challenge.game, "delete")).text


def test_it_cannot_be_added_or_deleted_or_saved_by_djangos_form(cup, root):
    for path in (page_of(cup), page_of(cup, "delete"), f"{CONTESTS}add/"):
        assert root.post(path, {"post": "yes", "name": "other"}).status_code == 403


def test_filters_and_search(cup, root, clock):
    vera, soon = LocalApi().register("vera"), clock.now + timedelta(hours=1)
    over = organise(vera, ends_at=soon.isoformat())
    upcoming = organise(vera, starts_at=(soon + timedelta(days=1)).isoformat())
    clock.now = soon
    for status, contest in {"open": cup, "closed": over, "upcoming": upcoming}.items():
        assert root.listed(CONTESTS, status=status) == [contest]
    for term in ("=кубок <", "ЕЛКИ", cup.id):
        assert root.listed(CONTESTS, q=term) == [cup]
    assert set(root.listed(CONTESTS, q="VERA")) == {over, upcoming}


@pytest.mark.parametrize("path", ["/admin/", GAMES])
def test_a_game_that_the_end_overtook_is_not_shown_as_active(cup, root, clock, path):
    clock.now = cup.ends_at
    root.open(path)
    assert sorted(Game.objects.values_list("status", flat=True)) == ["abandoned", "won"]
