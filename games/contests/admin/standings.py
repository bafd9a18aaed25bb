"""A contest's standings, for its page and as CSV. They show no card, only counts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.http import StreamingHttpResponse

from games.contests.models import Contest, RankBy
from games.contests.standings import Round, Row, rounds_of, standings
from kosynka.panel.spreadsheets import csv_response
from kosynka.players.models import Player


class Line(NamedTuple):
    row: Row
    player: Player | None
    rounds: list[Round | None]


def lines_of(contest: Contest, rows: Sequence[Row]) -> list[Line]:
    players = Player.objects.in_bulk([row.player_id for row in rows if row.player_id])
    rounds = rounds_of(contest, rows)
    return [Line(row, players.get(row.player_id), rounds[row.entrant_id]) for row in rows]


def standings_csv(contest: Contest) -> StreamingHttpResponse:
    value = "time_ms" if contest.rank_by == RankBy.TIME else contest.rank_by
    columns = ["rank", "player_id", "username", "display_name", "struck", "won", value, "cards"]
    columns += [f"round{at + 1}_{name}" for at in range(contest.rounds) for name in Round._fields]
    columns += ["unranked_reason", "external_id"]
    lines = lines_of(contest, standings(contest))
    return csv_response(f"contest-{contest.id}", columns, map(_cells, lines))


def _cells(line: Line) -> Iterator[object]:
    row, player, rounds = line
    names = (player.id, player.username, player.display_name) if player else (None,) * 3
    yield from (row.rank, *names, row.struck, row.won, row.value, row.cards)
    for played in rounds:
        yield from played or (None,) * len(Round._fields)
    yield from (row.no_rank and row.no_rank.value, player and player.external_id)
