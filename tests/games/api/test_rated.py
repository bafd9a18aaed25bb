"""Rated games, and which games are judged."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection

from games import signals
from games.models import Game
from games.rules import parse_deck
from games.services import judging
from games.services.verification import verify_games
from tests.clients import LocalApi
from tests.data import rows

ROW = next(row for row in rows("solved") if row["draw"] == 1)
OPENING = " ".join(ROW["solution"].split()[:80])


@pytest.fixture(autouse=True)
def judged(monkeypatch, clock):
    """Deals the fixture's deck every time, and lists the games that are judged."""
    for module in ("dealing", "decks"):
        monkeypatch.setattr(f"games.services.{module}.shuffle", lambda: parse_deck(ROW["deck"]))
    ids = []

    def note(game, **_):
        ids.append(str(game.id))

    signals.game_judged.connect(note)
    yield ids
    signals.game_judged.disconnect(note)


def clean_up():
    call_command("cleanup", stdout=StringIO())


def stored(game):
    return Game.objects.get(id=game["id"])


def test_it_counts_from_the_deal_but_its_clock_waits(api, clock):
    game = api.deal(rated=True, kind="random", scoring="none", passes=None, ranked=True)
    clock.advance(minutes=1)
    game = api.read(game)
    assert (game["rated"], game["luck"], game["ranked"]) == (True, None, True)
    assert game["started_at"] == game["created_at"]
    assert (game["clock"]["elapsed_ms"], game["clock"]["running"]) == (0, False)
    assert api.get("games/current/").ok() == game


@pytest.mark.parametrize(
    "field",
    [
        {"kind": "winnable"},
        {"kind": "daily"},
        {"difficulty": "easy"},
        {"deck": ROW["deck"]},
        {"passes": 3},
        {"scoring": "vegas"},
        {"ranked": False},
    ],
    ids=str,
)
def test_a_field_that_says_otherwise_is_refused(api, field):
    problem = api.post("games/", {"rated": True} | field).problem(400, "invalid")
    assert list(problem["errors"]) == list(field)


def test_it_has_no_help_until_it_has_ended(api):
    game = api.play(api.deal(rated=True), "draw")
    assert game["can"] == dict.fromkeys(("undo", "redo", "hint", "collect"), False)
    for action in ("undo", "redo", "hint", "analysis"):
        assert "rated" in api.act(game, action).problem(409, "not_allowed")["detail"]
    api.act(game, "hint", {"solver": True}).problem(409, "not_allowed")
    api.act(game, "abandon").ok()
    assert api.act(game, "analysis").ok()["verdict"] == "winnable"
    assert api.read(game)["ranked"]


def test_the_winning_move_answers_with_the_luck_that_the_review_explains(api, judged):
    won = api.play(api.deal(rated=True), ROW["solution"])
    luck = api.act(won, "review").ok()["luck"]
    assert won["luck"] == luck["total"] == api.get("me/export/").ok()["games"][0]["luck"]
    assert luck["deal"] + sum(card["luck"] for card in luck["cards"]) == pytest.approx(won["luck"])
    steps = api.get(f"games/{won['id']}/replay/").ok()["steps"]
    assert [(card["at"], card["card"]) for card in luck["cards"]] == [
        (at, step["turned_up"]) for at, step in enumerate(steps, 1) if step["turned_up"]
    ]
    assert judged == [won["id"]]
    assert not any(fault for _, fault in verify_games())


def test_other_games_have_luck_only_in_their_review(api, judged):
    game = api.play(api.deal(), OPENING)
    api.act(game, "undo", {"to_move": 0}).ok()
    api.play(game, OPENING)
    assert api.act(game, "abandon").ok()["luck"] is None
    rated = api.act(api.play(api.deal(rated=True), OPENING), "abandon").ok()
    assert api.act(game, "review").ok()["luck"] == api.act(rated, "review").ok()["luck"]
    limited = api.act(api.deal(passes=1), "abandon").ok()
    assert api.act(limited, "review").ok()["luck"] is None
    assert judged == [rated["id"]]


@pytest.mark.parametrize("line", ["", OPENING], ids=["untouched", "played"])
@pytest.mark.parametrize("way", ["abandon", "deal", "past daily", "wait"])
def test_no_way_of_leaving_it_drops_it_from_the_count(api, clock, judged, way, line):
    game = api.play(api.deal(rated=True), line)
    if way == "abandon":
        api.act(game, "abandon").ok()
    elif way == "wait":
        clock.advance(days=400)
        clean_up()
    else:
        api.deal(**({} if way == "deal" else {"kind": "daily", "date": "2026-12-01"}))
    assert (stored(game).status, judged) == ("abandoned", [game["id"]])
    assert stored(game).luck is not None
    assert api.get("me/stats/").ok()["draw1"]["played"] == 1


def test_clean_up_waits_a_day_from_the_last_move(api, clock):
    game = api.deal(rated=True)
    clock.advance(hours=20)
    api.play(game, "draw")
    clock.advance(hours=23)
    api.act(game, "resume").ok()  # an open tab is no move
    clean_up()
    assert stored(game).is_active
    clock.advance(hours=1)
    clean_up()
    assert not stored(game).is_active


@pytest.mark.parametrize("reader", ["games/", "me/stats/", "games/{id}/", None])
def test_judging_that_was_cut_off_is_done_later_and_once(api, monkeypatch, judged, reader):
    game = api.deal(rated=True)
    with monkeypatch.context() as patch:
        patch.setattr(judging, "luck_of", lambda *_: 1 / 0)
        assert api.act(game, "abandon").ok()["luck"] is None
    stale = stored(game)
    if reader:
        api.get(reader.format(id=game["id"])).ok()
    else:
        clean_up()
    assert judged == [game["id"]]
    judging.judge_if_ended(stale)
    assert (judged, stale.luck) == ([game["id"]], stored(game).luck)


def test_judging_holds_no_lock(transactional_db, monkeypatch):
    api, luck_of, in_transaction = LocalApi().sign_in(), judging.luck_of, []

    def watched(*arguments):
        in_transaction.append(connection.in_atomic_block)
        return luck_of(*arguments)

    monkeypatch.setattr(judging, "luck_of", watched)
    api.deal(rated=True)
    api.play(api.deal(rated=True), ROW["solution"])
    assert in_transaction == [False, False]


def test_a_daily_game_is_judged_on_its_days_turn_ups_however_it_is_left(api, clock, judged):
    players = [api, LocalApi().sign_in(), LocalApi().sign_in()]
    games = [player.play(player.deal(kind="daily"), OPENING) for player in players]
    api.act(games[0], "abandon").ok()
    clean_up()
    assert judged == [games[0]["id"]]
    clock.advance(days=1)
    players[1].play(games[1], ROW["solution"].removeprefix(OPENING))
    clean_up()
    assert judged == [game["id"] for game in games]
    assert stored(games[2]).is_active
    assert len({stored(game).evidence for game in games}) == 1
    assert 0 < len(judging.turn_ups(stored(games[1]))) < 21
    assert players[2].act(games[2], "abandon").ok()["luck"] is None
    assert len(judged) == len(games)
    assert not any(fault for _, fault in verify_games())


def test_later_attempts_and_daily_games_begun_late_are_not_judged(api, clock, judged):
    api.act(api.deal(kind="daily"), "abandon").ok()
    api.act(api.play(api.deal(kind="daily"), OPENING), "abandon").ok()
    other = LocalApi().sign_in()
    late = other.deal(kind="daily")
    clock.advance(days=1)
    other.play(late, ROW["solution"])
    api.play(api.deal(kind="daily", date="2026-12-20"), ROW["solution"])
    assert judged == []
    assert not Game.objects.filter(awaits_judging=True).exists()


@pytest.mark.parametrize(
    ("terms", "is_judged"),
    [({"kind": "random"}, True), ({"kind": "random", "passes": 3}, False), ("challenge", False)],
    ids=str,
)
def test_a_round_left_at_the_close_is_judged(api, judged, terms, is_judged):
    if terms == "challenge":
        terms = {"game": api.play(api.deal(), ROW["solution"])["id"]}
    contest, entrant = api.post("contests/", terms).ok(201), LocalApi().sign_in()
    game = entrant.post(f"contests/{contest['id']}/games/").ok(201)
    api.post(f"contests/{contest['id']}/close/").ok()
    clean_up()
    assert judged == [game["id"]] * is_judged
    assert (stored(game).evidence is not None) == is_judged


@pytest.mark.parametrize(
    "damage",
    [{"luck": None}, {"rated": False}, {"hints": 1}, {"evidence": 2.0}, {"cards_up": 51}],
    ids=str,
)
def test_verify_games_checks_what_judging_stored(api, damage):
    api.play(api.deal(rated=True), ROW["solution"])
    Game.objects.update(**damage)
    assert all(fault for _, fault in verify_games())
