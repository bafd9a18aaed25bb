import pytest
from django.core.management import call_command

from games.models import RANKED, Game
from games.rules import parse_deck
from games.services import dealing
from games.services.ending import set_disqualified
from tests.data import rows

ROW = rows("solved")[0]


@pytest.fixture(autouse=True)
def solved_deals(monkeypatch, clock):
    monkeypatch.setattr(dealing, "shuffle", lambda: parse_deck(ROW["deck"]))


def standing(game):
    assert Game.objects.filter(RANKED, id=game["id"]).exists() == game["ranked"]
    assert game["ranked"] == (game["unranked_reason"] is None)
    return game["unranked_reason"], game["unranked_detail"]


def test_practice_is_unranked_and_uses_up_the_daily_attempt(api):
    assert standing(api.deal(ranked=True)) == (None, None)
    assert standing(api.deal(ranked=False, deck=ROW["deck"])) == ("known_deal", "practice")
    daily = api.act(api.deal(kind="daily", ranked=False), "abandon").ok()
    assert standing(daily) == ("known_deal", "practice")
    assert standing(api.deal(kind="daily")) == ("known_deal", None)


@pytest.mark.parametrize(
    ("strict", "seconds", "body", "expected"),
    [
        (False, 0, {}, (None, None)),
        (True, 0, {}, ("disqualified", "too_fast")),
        (True, 200, {}, (None, None)),
        (True, 0, {"deck": ROW["deck"]}, ("known_deal", None)),
        (True, 0, {"ranked": False}, ("known_deal", "practice")),
    ],
)
def test_strict_ranking_unranks_a_win_under_the_pace(
    api, settings, clock, strict, seconds, body, expected
):
    settings.KOSYNKA_STRICT_RANKING = strict
    first, rest = ROW["solution"].split(maxsplit=1)
    game = api.play(api.deal(draw=ROW["draw"], **body), first)
    for _ in range(11):  # many pauses keep a win off the time boards, and no more
        api.act(game, "pause").ok()
        game = api.act(game, "resume").ok()
    assert game["clock"]["pauses"] == 11
    clock.advance(seconds=seconds)
    assert standing(api.play(game, rest)) == expected
    board = api.get(f"leaderboards/wins/?draw={ROW['draw']}").ok()
    assert board["total"] == (expected[0] is None)

    settings.KOSYNKA_STRICT_RANKING = not strict
    set_disqualified(Game.objects.get(), True)
    assert standing(api.read(game)) == ("disqualified", None)
    set_disqualified(Game.objects.get(), False)
    assert standing(api.read(game)) == expected


def test_a_clock_that_steps_back_keeps_times_and_streaks_in_order(api, clock):
    lost = api.play(api.deal(), "draw")
    clock.advance(minutes=-20)
    lost = api.act(lost, "abandon").ok()
    won = api.play(api.deal(draw=ROW["draw"]), ROW["solution"])
    assert lost["started_at"] <= lost["ended_at"] <= won["ended_at"]
    assert [game.status for game in Game.objects.order_by("ended_at")] == ["abandoned", "won"]
    figures = api.get("me/stats/").ok()
    call_command("rebuild_stats", verbosity=0)
    assert api.get("me/stats/").ok() == figures
    assert figures["total"]["current_streak"] == 1
