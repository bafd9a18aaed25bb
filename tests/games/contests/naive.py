"""Standings recounted from the logs, sharing only the rules with the service."""

from games.models import Game
from games.rules import Scoring, opening_score, play, scores, winning_score
from games.services.log import entries_of


def recount(contest):
    """`(rank, player id, won, value, cards)` for each entrant, best first."""
    rows = []
    for entrant in contest.entrants.order_by("id"):
        games = Game.objects.filter(player=entrant.player_id, deal__contest_id=contest.id)
        played = [_replayed(game) for game in games]
        wins = [each for each in played if each["won"]]
        cards = sum(each["cards"] for each in played)
        if contest.rank_by == "score":
            missed = [opening_score(contest.rules)] * (contest.rounds - len(played))
            value = sum(missed + [each["score"] for each in played])
            merit = (value,)
        else:
            value = sum(each[contest.rank_by] for each in wins)
            merit = (len(wins), -value, cards)
        player = entrant.player
        is_out = not player or player.is_banned or entrant.struck
        is_out = is_out or any(game.disqualified for game in games)
        rows.append((not is_out, merit, player and str(player.id), len(wins), value, cards))
    rows.sort(key=lambda row: row[:2], reverse=True)
    return [
        (1 + sum(other[:2] > row[:2] for other in rows) if row[0] else None, *row[2:])
        for row in rows
    ]


def _replayed(game):
    line, elapsed_ms = [], 0
    for entry in entries_of(game):
        line = line[:-1] if entry.action == "undo" else [*line, entry.step]
        elapsed_ms = entry.elapsed_ms
    board, rules = game.deal.opening, game.deal.rules
    for step in line:
        board, _ = play(board, step.move, rules)
    won = board.is_won and not game.too_fast
    score = 0 if rules.scoring is Scoring.NONE else scores(line, rules)[-1]
    return {
        "won": won,
        "cards": board.collected,
        "time": elapsed_ms,
        "moves": len(line),
        "score": winning_score(score, elapsed_ms // 1000, rules) if won else score,
    }
