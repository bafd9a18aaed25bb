"""Statistics counted the slow and obvious way from the games, sharing no code with `stats`."""

from collections import Counter, defaultdict
from datetime import date
from itertools import groupby

from games.models import Game
from stats.models import DayCount, Standing, Tally, Totals

DAY_FIELDS = ("day", "draw", "measure", "bucket", "games")


def ended_games():
    games = Game.objects.select_related("player", "deal").order_by("ended_at")
    return [game for game in games if game.started_at and game.ended_at]


def _in_period(game, period, day):
    won = game.ended_at.date()
    return {
        "all": True,
        "month": (won.year, won.month) == (day.year, day.month),
        "week": won.isocalendar()[:2] == day.isocalendar()[:2],
        "day": won == day,
        "daily": won == day == game.deal.date,
    }[period]


def leaderboard(games, metric, draw, period, day, clean):
    """`(rank, player id, value, achieved_at)` for each row, in order."""
    wins = defaultdict(list)
    for game in games:
        if (
            (game.status, game.draw) == ("won", draw)
            and not (game.forfeit or game.disqualified or game.player.is_banned)
            and (game.plausible or metric != "time")
            and not (clean and game.undos + game.hints)
            and _in_period(game, period, day)
        ):
            wins[game.player_id].append(game)
    rows = []
    for player, own in wins.items():
        if metric == "wins":
            rows.append((-len(own), own[-1].ended_at, player))
        else:
            field = "elapsed_ms" if metric == "time" else "moves"
            rows.append(min((getattr(game, field), game.ended_at, player) for game in own))
    return [
        (1 + sum(other[0] < score for other in rows), player, abs(score), at)
        for score, at, player in sorted(rows)
    ]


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
    }


def statistics(games, player):
    """The blocks of `me/stats/`."""
    own = [game for game in games if game.player_id == player.id]
    blocks = {"total": figures(own)}
    for draw in (1, 3):
        ranks = dict.fromkeys(("wins", "time", "moves"))
        for metric in ranks:
            for rank, who, value, _ in leaderboard(games, metric, draw, "all", date.min, False):
                if who == player.id:
                    ranks[metric] = {"rank": rank, "value": value}
        blocks[f"draw{draw}"] = figures([game for game in own if game.draw == draw])
        blocks[f"draw{draw}"]["ranks"] = ranks
    return blocks


def day_counts(games):
    """The dashboard's rows, as `DAY_FIELDS`."""
    cells = Counter()
    for game in games:
        won = [(1, min(game.elapsed_ms // 60_000, 30)), (2, min(game.moves // 10, 30))]
        for place in won if game.status == "won" else [(0, 0)]:
            cells[game.ended_at.date(), game.draw, *place] += 1
    return {(*cell, count) for cell, count in cells.items()}


def stored():
    """Every row that `stats` keeps, to compare before and after a rebuild."""
    return [
        {tuple(value for name, value in row.items() if name != "id") for row in rows}
        for rows in (model.objects.values() for model in (Totals, Standing, Tally, DayCount))
    ]
