import pytest

from tests.data import cases


@pytest.fixture
def game(api, clock):
    return api.deal()


def reading(game):
    return game["clock"]["elapsed_ms"], game["clock"]["running"]


def test_the_clock_starts_with_the_first_move(api, game, clock):
    for action in ("pause", "resume", "hint"):
        api.act(game, action).ok()
        clock.advance(seconds=9)
    assert reading(api.read(game)) == (0, False)
    assert api.play(game, "draw")["started_at"] == "2026-12-24T10:00:27.000Z"
    clock.advance(seconds=2)
    assert reading(api.read(game)) == (2000, True)


@pytest.mark.parametrize(
    ("action", "body"),
    [
        ("resume", {}),
        ("move", {"from": "stock"}),
        ("undo", {}),
        ("redo", {}),
        ("hint", {}),
        ("auto-collect", {"mode": "safe"}),
    ],
)
def test_any_play_resumes_a_paused_clock(api, game, clock, action, body):
    api.play(game, "draw draw")
    version = api.act(game, "undo").ok()["version"]
    clock.advance(seconds=3)
    assert api.act(game, "pause").ok()["version"] == version
    clock.advance(hours=1)
    assert reading(api.read(game)) == (3000, False)
    api.act(game, action, body).ok()
    clock.advance(seconds=1)
    assert reading(api.read(game)) == (4000, True)


def test_a_refused_move_leaves_the_clock_paused(api, game):
    api.play(game, "draw")
    api.act(game, "pause").ok()
    api.act(game, "move", {"from": "stock", "to": "t1"}).problem(422, "illegal_move")
    api.act(game, "moves", {"moves": [{"from": "stock", "to": "t1"}]}).problem(422, "illegal_move")
    assert reading(api.read(game)) == (0, False)


def test_a_silence_counts_for_five_minutes_and_a_heartbeat_breaks_it(api, game, clock):
    api.play(game, "draw")
    clock.advance(minutes=4)
    api.act(game, "resume").ok()
    clock.advance(days=2)
    assert reading(api.read(game)) == (9 * 60_000, False)
    assert reading(api.play(game, "draw")) == (9 * 60_000, True)


def test_time_never_runs_backwards(api, game, clock):
    api.play(game, "draw")
    clock.advance(seconds=-5)
    assert reading(api.play(game, "draw")) == (0, True)
    clock.advance(seconds=6)
    assert reading(api.read(game)) == (1000, True)


def test_the_clock_stops_for_good_when_the_game_ends(api, game, clock):
    api.play(game, "draw")
    clock.advance(seconds=7)
    ended = api.act(game, "abandon").ok()
    clock.advance(minutes=1)
    assert reading(ended) == (7000, False)
    assert api.act(game, "resume").ok() == api.act(game, "pause").ok() == ended


@pytest.mark.parametrize(
    ("pace", "setting", "plausible"), [(199, 200, False), (200, 200, True), (0, 0, True)]
)
def test_a_pace_that_no_person_keeps_is_implausible(
    api, game, clock, settings, pace, setting, plausible
):
    settings.KOSYNKA_MIN_PACE_MS = setting
    for _ in range(5):
        clock.advance(milliseconds=pace)
        api.play(game, "draw")
    assert api.act(game, "abandon").ok()["clock"]["plausible"] == plausible
    settings.KOSYNKA_MIN_PACE_MS = 100
    assert api.read(game)["clock"]["plausible"] == plausible


def test_auto_collect_does_not_count_against_the_pace(api, clock):
    game = api.reach(cases("collect_with_draws")[0])
    clock.advance(milliseconds=200 * game["moves"])
    assert api.act(game, "auto-collect").ok()["clock"]["plausible"]


def test_one_pause_too_many_is_implausible_and_a_repeat_is_no_pause(api, game, settings):
    assert settings.KOSYNKA_MAX_PAUSES == 30
    settings.KOSYNKA_MAX_PAUSES = 10
    api.play(game, "draw")
    verdicts = []
    for _ in range(11):
        api.act(game, "pause").ok()
        api.act(game, "pause").ok()
        verdicts.append(api.act(game, "resume").ok()["clock"]["plausible"])
    assert verdicts == [True] * 10 + [False]


@pytest.mark.parametrize(
    ("ago_ms", "elapsed_ms"), [(None, 40_000), (30_000, 10_000), (10**11, 4000)]
)
def test_a_late_pause_stops_the_clock_earlier_but_not_before_the_last_request(
    api, game, clock, ago_ms, elapsed_ms
):
    api.play(game, "draw")
    clock.advance(seconds=4)
    api.play(game, "draw")
    clock.advance(seconds=36)
    assert reading(api.act(game, "pause", {"ago_ms": ago_ms}).ok()) == (elapsed_ms, False)
    again = api.act(game, "pause", {"ago_ms": 40_000}).ok()
    assert (reading(again), again["clock"]["pauses"]) == ((elapsed_ms, False), 1)
