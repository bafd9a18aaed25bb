"""Statistics counted the slow and obvious way from the games, sharing no code with `stats`."""

from collections import Counter, defaultdict
from datetime import date
from itertools import groupby
from operator import attrgetter
from statistics import mean
from uuid import UUID
from zoneinfo import ZoneInfo

import pytest
from django.conf import settings

from games.models import Game
from stats.models import DayCount, Standing, Tally, Totals

DAY_FIELDS = ("day", "world", "draw", "measure", "bucket", "games")


def ended_games():
    games = Game.objects.select_related("player__application", "deal")
    games = games.order_by("ended_at", "created_at", "deal")
    return [game for game in games if game.started_at and game.ended_at]


def day_of(game):
    application = game.player.application
    zone = application.time_zone if application else settings.KOSYNKA_TIME_ZONE
    return game.ended_at.astimezone(ZoneInfo(zone)).date()


def _in_period(game, period, day):
    won = day_of(game)
    return {
        "all": True,
        "month": (won.year, won.month) == (day.year, day.month),
        "week": won.isocalendar()[:2] == day.isocalendar()[:2],
        "day": won == day,
        "daily": day == game.deal.date,
    }[period]


def _lost_its_rank(game, clean):
    helped = clean and game.undos + game.hints
    return game.forfeit or game.disqualified or game.too_fast or game.is_practice or helped


def _takings(games, clean=False):
    return [
        (-52 if _lost_its_rank(game, clean) else game.score, game)
        for game in games
        if (game.scoring, game.kind) == ("vegas", "random")
        and not (game.is_practice or game.is_contest)
    ]


def _rated(games):
    return [game for game in games if game.rated and not game.is_merged]


def skill(games):
    results = []
    for game in _rated(games):
        result = (game.status == "won") - game.luck
        results.append(min(result, 0) if game.disqualified or game.too_fast else result)
    win_rate, margin = min(max(mean(results), 0), 1), 0.6 / len(results) ** 0.5
    value = max(round(1000 * (win_rate - margin)), 0)
    return {"games": len(results), "win_rate": win_rate, "margin": margin, "value": value}


def leaderboard(games, metric, draw, period, day, clean, passes=None, world=None):
    """`(rank, player id, value, achieved_at)` for each row, in order."""
    played = defaultdict(list)
    for game in games:
        if (
            (game.draw, game.player.application_id) == (draw, world)
            and (metric in ("bank", "skill") or game.passes == passes)
            and not game.player.is_banned
            and _in_period(game, period, day)
            and not (metric == "skill" and period in ("day", "daily"))
        ):
            played[game.player_id].append(game)
    rows = []
    for player, own in played.items():
        wins = [game for game in own if game.status == "won" and not _lost_its_rank(game, clean)]
        timed, takings = [game for game in wins if game.plausible], _takings(own, clean)
        marks = {
            "wins": [(-len(wins), game.ended_at) for game in wins[-1:]],
            "moves": [(game.moves, game.ended_at) for game in wins],
            "time": [(game.elapsed_ms, game.ended_at) for game in timed],
            "score": [(-game.score, game.ended_at) for game in timed if game.scoring == "standard"],
            "bank": [(-sum(n for n, _ in takings), game.ended_at) for _, game in takings[-1:]],
            "skill": [(-skill(own)["value"], game.ended_at) for game in _rated(own)[9:][-1:]],
        }[metric]
        if marks:
            rows.append((*min(marks), player))
    sign = 1 if metric in ("time", "moves") else -1
    return [
        (1 + sum(other[0] < score for other in rows), player, sign * score, at)
        for score, at, player in sorted(rows)
    ]


def _records(games):
    wins = [game for game in games if game.status == "won" and not _lost_its_rank(game, False)]
    timed = [game for game in wins if game.plausible]
    scored = [game for game in timed if game.scoring == "standard"]
    records = {}
    for name, field, best, among in [
        ("time", "elapsed_ms", min, timed),
        ("moves", "moves", min, wins),
        ("score", "score", max, scored),
    ]:
        game = best(among, key=attrgetter(field), default=None)
        records[name] = game and {"value": getattr(game, field), "game": str(game.id)}
    return records


def figures(games):
    """One block of a player's statistics."""
    wins = [game for game in games if game.status == "won"]
    times, moves = [game.elapsed_ms for game in wins], [game.moves for game in wins]
    streaks = [len(list(run)) * won for won, run in groupby(games, lambda game: game in wins)]
    return {
        "played": len(games),
        "won": len(wins),
        "unfinished": len(games) - len(wins),
        "win_rate": len(wins) / len(games) if games else None,
        "best_time_ms": min(times, default=None),
        "fewest_moves": min(moves, default=None),
        "average_time_ms": round(sum(times) / len(wins)) if wins else None,
        "average_moves": sum(moves) / len(wins) if wins else None,
        "current_streak": streaks[-1] if streaks else 0,
        "best_streak": max(streaks, default=0),
        "best_score": max(
            (game.score for game in wins if game.scoring == "standard"), default=None
        ),
        "bank": sum(n for n, _ in _takings(games)) if _takings(games) else None,
        "records": _records(games),
    }


def statistics(games, player):
    """The blocks of `me/stats/`."""
    own = [game for game in games if game.player_id == player.id]
    blocks = {"total": figures(own)}
    for draw in (1, 3):
        ranks = dict.fromkeys(("wins", "time", "moves", "skill"))
        for metric in ranks:
            choice = metric, draw, "all", date.min, False, None, player.application_id
            for rank, who, value, _ in leaderboard(games, *choice):
                if who == player.id:
                    ranks[metric] = {"rank": rank, "value": value}
        blocks[f"draw{draw}"] = figures(
            [game for game in own if (game.draw, game.passes) == (draw, None)]
        )
        rank, rated = ranks.pop("skill"), [game for game in _rated(own) if game.draw == draw]
        blocks[f"draw{draw}"] |= {"ranks": ranks, "skill": None}
        if rated:
            expected = skill(rated) | {"rank": rank and rank["rank"]}
            del expected["value"]
            blocks[f"draw{draw}"]["skill"] = pytest.approx(expected)
    blocks["limited"] = [
        {"draw": draw, "passes": passes}
        | figures([game for game in own if (game.draw, game.passes) == (draw, passes)])
        for draw, passes in sorted({(game.draw, game.passes) for game in own if game.passes})
    ]
    return blocks


def day_counts(games):
    """The dashboard's rows, as `DAY_FIELDS`."""
    cells = Counter()
    for game in games:
        won = [(1, min(game.elapsed_ms // 60_000, 30)), (2, min(game.moves // 10, 30))]
        for place in won if game.status == "won" else [(0, 0)]:
            world = game.player.application_id or UUID(int=0)
            cells[day_of(game), world, game.draw, *place] += 1
    return {(*cell, count) for cell, count in cells.items()}


def stored():
    """Every row that `stats` keeps, to compare before and after a rebuild."""
    return [
        {tuple(value for name, value in row.items() if name != "id") for row in rows}
        for rows in (model.objects.values() for model in (Totals, Standing, Tally, DayCount))
    ]
