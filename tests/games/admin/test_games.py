import html
import re
from itertools import product

import pytest
from django.forms import model_to_dict

from games.admin import games as games_admin
from games.admin import replay
from games.admin.filters import RANKINGS
from games.models import Deal, Game, Move
from games.rules import format_deck
from games.services.ending import set_disqualified
from kosynka.players.deletion import delete_player
from stats.leaderboards import Leaderboard
from stats.ranking import Ranking
from tests.clients import moves
from tests.operators import (
    GAMES,
    Operator,
    buttons,
    cards_on,
    external,
    history,
    messages,
    page_of,
    sheet,
)
from tests.stats.checks import check_against_a_naive_recount
from tests.stats.results import SOLVED, deal_solved, give_up, newcomer, player_of, win


def test_filters(root, api, clock):
    player = newcomer("masha")
    old = win(player)
    clock.advance(days=2)
    games = {
        "status__exact=abandoned": give_up(player),
        "draw__exact=3": win(player, draw=3),
        "kind__exact=daily": win(player, daily=clock.now.date()),
        "ranked=solver": (solver := win(player, forfeit="solver")),
        "ranked=disqualified": (both := win(player, forfeit="solver", disqualified=True)),
        "passes=2": win(player, passes=2),
        "scoring__exact=standard": win(player, scoring="standard", score=700),
        f"world={(outsider := external('Иван')).application_id}": win(outsider),
        "plausible__exact=0": win(player, pauses=31),
        "created_at__gte=&created_at__lt=2026-12-25": old,
        "ended_at__gte=2026-12-24&ended_at__lt=2026-12-26": old,
    }
    for query, game in games.items():
        assert root.listed(f"{GAMES}?{query}") == [game], query
    assert set(root.listed(GAMES, ranked="no")) == {solver, both}
    assert len(root.listed(GAMES, ranked="yes")) == 8
    assert len(root.listed(GAMES, world="public")) == len(root.listed(GAMES, passes="none")) == 9


def test_the_ranking_filter_and_the_export_agree_with_the_api(root):
    player, known = newcomer("masha"), {"forfeit": "known_deal"}
    causes = [{}, known, {"forfeit": "solver"}, known | {"is_practice": True}]
    games = [
        give_up(player, **cause, too_fast=too_fast, disqualified=disqualified)
        for cause, too_fast, disqualified in product(causes, *[(False, True)] * 2)
    ]
    Game.objects.filter(pk=give_up(player, **known).pk).update(is_contest=True)
    games = list(Game.objects.all())
    for name in RANKINGS.keys() - {"yes", "no"}:
        expected = {game for game in games if name in game.why_unranked()}
        assert set(root.listed(GAMES, ranked=name)) == expected != set(), name
    rows = sheet(root.open(f"{GAMES}export/"))
    assert {row["id"]: (row["unranked_reason"], row["unranked_detail"]) for row in rows} == {
        str(game.id): tuple(part or "" for part in game.why_unranked()) for game in games
    }
    assert 'class="flag">too fast<' in root.open(GAMES).text


def test_an_active_games_time_is_the_same_in_the_list_its_sort_and_the_export(root, api, clock):
    game = api.play(api.deal(), "draw")
    clock.advance(seconds=10)
    api.play(game, "draw")
    win(newcomer("masha"), ms=60_000)
    clock.advance(minutes=2)
    shown = re.findall(r'"field-time">(.*?)<', root.open(GAMES, {"o": "7"}).text)
    assert shown == ["0:10", "1:00"]
    rows = sheet(root.open(f"{GAMES}export/", {"o": "7"}))
    assert [row["elapsed_ms"] for row in rows] == ["10000", "60000"]


def test_the_score_and_the_passes_at_each_step_are_what_the_player_saw(root, api):
    game = api.deal(deck=SOLVED["deck"], scoring="standard", passes=2)
    line = [("move", move) for move in moves(SOLVED["solution"])[:12]]
    seen = [game]
    for action, body in [*line, *[("undo", None)] * 5, ("redo", None)]:
        seen.append(api.act(game, action, body).ok())
    assert len({each["score"] for each in seen}) > 2
    for step, each in enumerate(seen):
        shown = root.open(f"{GAMES}{game['id']}/table/", {"step": step}).context["replay"]
        assert (shown.score, shown.turn_overs_left) == (each["score"], each["turn_overs_left"])


def test_a_ruling_keeps_the_step_and_the_lists_filter(root, api):
    api.play(api.deal(), "draw draw")
    address = f"{page_of(Game.objects.get())}?_changelist_filters=draw__exact%3D1&step=1"
    page = root.open(address)
    assert 'href="?_changelist_filters=draw__exact%3D1&amp;step=2"' in page.text
    (button,) = re.findall(r'formaction="(.*?)"', page.text)
    assert root.post(html.unescape(button)).url == address
    assert Game.objects.get().disqualified


def test_the_table_at_each_step_is_what_the_player_saw(root, api, monkeypatch):
    monkeypatch.setattr(replay, "LOG_PAGE", 4)
    game = deal_solved(api)
    seen = [api.read(game)["board"]]
    line = [("move", move) for move in moves(SOLVED["solution"])[:7]]
    for action, body in [*line, *[("undo", None)] * 4, ("redo", None)]:
        seen.append(api.act(game, action, body).ok()["board"])
    for step, board in enumerate(seen):
        page = root.open(f"{GAMES}{game['id']}/table/", {"step": step})
        shown = page.context["replay"]
        assert (shown.table, shown.damaged) == (board, False)
        assert max(step, 1) in [line.entry.seq for line in shown.lines]
        up = [card for column in board["tableau"] for card in column["up"]]
        tops = [card for pile in board["foundations"].values() for card in pile[-1:]]
        assert re.findall(r'data-card="(\w\w)"', page.text) == tops + board["waste"][-3:] + up
    for step in ("", "999", "-1", "²", "9" * 5000):
        page = root.open(f"{GAMES}{game['id']}/change/", {"step": step})
        assert page.context["replay"].table == seen[-1]


def test_the_log_shows_the_gaps_between_steps(root, api, clock, monkeypatch):
    monkeypatch.setattr(replay, "LOG_PAGE", 2)
    game = api.deal()
    for ms in (0, 100, 250, 4000):
        clock.advance(milliseconds=ms)
        api.play(game, "draw")
    lines = root.open(f"{GAMES}{game['id']}/change/").context["replay"].lines
    assert [line.gap_ms for line in lines] == [250, 4000]


def test_a_live_game_shows_no_hidden_card_even_to_a_superuser(root, api):
    board = api.play(api.deal(), "draw")["board"]
    game = Game.objects.get()
    page, deck = root.open(page_of(game)), format_deck(game.deal.cards)
    assert cards_on(page) == {*board["waste"], *(column["up"][0] for column in board["tableau"])}
    assert deck not in page.text
    api.act({"id": game.id}, "abandon").ok()
    assert deck in root.open(page_of(game)).text


def test_todays_daily_deal_needs_its_own_permission(api, clock):
    game = deal_solved(api)
    Deal.objects.update(kind="daily", date=clock.now.date(), owner=None)
    Game.objects.update(kind="daily")
    api.play(game, SOLVED["solution"])
    game = Game.objects.get()
    plain, trusted = Operator("plain", "view_game"), Operator("trusted", "view_game", "watch_daily")
    for view in ("change", "table"):
        page = plain.open(page_of(game, view))
        assert not cards_on(page)
        assert page.context["replay"].lines
    assert cards_on(page := trusted.open(page_of(game)))
    assert format_deck(game.deal.cards) not in page.text
    clock.advance(days=1)
    assert cards_on(plain.open(page_of(game)))


@pytest.mark.parametrize("text", ["nonsense", "t1|t2|||", "t1|fS|KS||", None])
def test_a_damaged_log_is_reported_over_the_stored_table(root, api, text):
    board = api.play(deal_solved(api), "draw draw")["board"]
    entry = Move.objects.filter(seq=1)
    entry.update(step_text=text) if text else entry.delete()
    page = root.open(page_of(Game.objects.get()))
    assert "verify_games" in page.text
    assert page.context["replay"].table == board


def test_disqualify_and_restore_are_on_record_in_the_readers_language(root):
    game = win(newcomer("masha"))
    root.cookies["django_language"] = "ru"
    root.act(GAMES, "disqualify", game)
    assert Ranking(Leaderboard.of("wins")).page().total == 0
    assert buttons(root.open(page_of(game))) == ["restore"]
    assert buttons(root.press(GAMES, game, "restore")) == ["disqualify"]
    assert Ranking(Leaderboard.of("wins")).page().total == 1
    assert history(root, game) == ["Дисквалификация", "Снятие дисквалификации"]
    root.cookies["django_language"] = "en"
    assert history(root, game) == ["Disqualified", "Restored"]


def test_a_ruling_passes_over_a_game_deleted_meanwhile(root, monkeypatch):
    games = [win(newcomer("first")), win(newcomer("second"))]

    def delete_the_other(game, disqualified):
        delete_player(next(other.player for other in games if other != game))
        return set_disqualified(game, disqualified)

    calls = iter([delete_the_other, set_disqualified])
    monkeypatch.setattr(games_admin, "set_disqualified", lambda *a, **k: next(calls)(*a, **k))
    assert messages(root.act(GAMES, "disqualify", *games)) == [
        "Disqualified: 1.",
        "Needed no change: 1.",
    ]


def test_a_game_cannot_be_edited_or_added(root):
    game = win(newcomer("masha"))
    before = model_to_dict(Game.objects.get())
    assert root.post(page_of(game), {"moves": 1, "status": "active"}).status_code == 403
    assert root.get(f"{GAMES}add/").status_code == 403
    assert root.get(f"{GAMES}{game.pk}/rule/disqualify/").status_code == 405
    assert root.press(GAMES, game, "delete_selected").status_code == 403
    assert model_to_dict(Game.objects.get()) == before


def test_deleting_games_leaves_the_statistics_right(root, api, clock):
    api.play(deal_solved(api), SOLVED["solution"])
    real, player, games = Game.objects.get(), player_of(api), []
    for finish in (give_up, win, win):
        clock.advance(seconds=1)
        games.append(finish(player, ms=10**6))
    root.post(page_of(real, "delete"), {"post": "yes"})
    root.act(GAMES, "delete_selected", *games[:2], post="yes")
    assert list(Game.objects.all()) == games[2:]
    assert (Deal.objects.count(), Move.objects.count()) == (1, 0)
    check_against_a_naive_recount()


def test_a_game_on_the_daily_deal_stays_until_its_day_is_over(root, clock):
    game = give_up(newcomer("masha"), daily=clock.now.date())
    for page in (root.open(page_of(game, "delete")), root.act(GAMES, "delete_selected", game)):
        assert "still playing this deal" in page.text
        assert "permission" not in page.text
    assert root.post(page_of(game, "delete"), {"post": "yes"}).status_code == 403
    assert root.act(GAMES, "delete_selected", game, post="yes").status_code == 403
    clock.advance(days=1)
    root.post(page_of(game, "delete"), {"post": "yes"})
    assert (Game.objects.count(), Deal.objects.count()) == (0, 1)


def test_a_deletion_that_is_refused_at_the_last_moment_says_why(root, monkeypatch):
    game = win(newcomer("masha"))
    monkeypatch.setattr("games.services.deletion.why_kept", lambda *_: "Too late.")
    page = root.act(GAMES, "delete_selected", game, post="yes")
    assert messages(page) == [f"{game}: Too late."]
    assert history(root, game) == []
