"""Reading leaderboards. Rows and their ranks come from one statement, so they always agree."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple, Self
from uuid import UUID

from games.rules import DRAWS
from kosynka import sql
from kosynka.players.models import Player
from kosynka.players.responses import PLAYER_JSON_FIELDS
from stats.leaderboards import Leaderboard, id_of, ids_of
from stats.metrics import NO_PLACE, PLAIN_METRICS, Metric, Result
from stats.standings import is_listed, result_from
from stats.tally import ahead_sql, tied_sql, total_sql

_CHUNK = 2000
# The columns of a player that a leaderboard's row needs.
PLAYER_FIELDS = (*PLAYER_JSON_FIELDS, "is_banned", "deleted_at")

_ORDER = "score, achieved_at, player_id"
_POSITION = "(%(score)s, %(achieved_at)s, %(player_id)s)"
_RESULT = "score, achieved_at, games, value_sum"
_BOARD = f"""SELECT {_RESULT}, player_id FROM stats_standing
    WHERE board = %(board)s AND score < {NO_PLACE}"""
_FOLLOWING = f"{_BOARD} AND ({_ORDER}) > {_POSITION}"


def _page_sql(standings: str, ahead: str, tied: str) -> str:
    """`ahead` and `tied` count the players with a better score than the cursor, and the same."""
    # The counts come first in the join, so that an empty page still has its total.
    return f"""
        SELECT total, ahead, tied, {_RESULT}, {sql.columns(Player, PLAYER_FIELDS)}
        FROM (SELECT {total_sql("%(board)s")} AS total, {ahead} AS ahead, {tied} AS tied) AS counts
        LEFT JOIN ({standings} ORDER BY {_ORDER} LIMIT %(limit)s) AS page ON TRUE
        LEFT JOIN players_player ON id = player_id
        ORDER BY {_ORDER}"""


_FIRST_PAGE = _page_sql(_BOARD, "0", "0")
_LATER_PAGE = _page_sql(
    _FOLLOWING,
    ahead_sql("%(board)s", "CAST(%(score)s AS BIGINT)"),
    tied_sql("%(board)s", "%(score)s"),
)
# The rows above a position, nearest first, each with the number of rows below that position.
_NEIGHBOURS = f"""
    SELECT (SELECT COUNT(*) FROM ({_FOLLOWING} ORDER BY {_ORDER} LIMIT %(limit)s) AS below),
        {_ORDER}
    FROM stats_standing WHERE board = %(board)s AND ({_ORDER}) < {_POSITION}
    ORDER BY score DESC, achieved_at DESC, player_id DESC LIMIT %(limit)s"""


def standing_sql(player: str, leaderboard: str) -> str:
    """SQL for a player's standing on a leaderboard, or else for the next one by primary key.

    The caller must check which it got. With a plain `board = …`, PostgreSQL assumes that a
    leaderboard newer than its last ANALYZE is empty, and scans all of it to find the player.
    """
    return (
        f"SELECT * FROM stats_standing WHERE (player_id, board) >= ({player}, {leaderboard})"
        " ORDER BY player_id, board LIMIT 1"
    )


class SortKey(NamedTuple):
    """A position in a leaderboard's order, for cursors. It stays valid as rows come and go."""

    score: int
    achieved_at: datetime
    player_id: UUID

    def to_text(self) -> str:
        moment = self.achieved_at.astimezone(UTC)
        return f"{self.score}_{moment:%Y%m%dT%H%M%S.%f}Z_{self.player_id.hex}"

    @classmethod
    def from_text(cls, text: str) -> Self:
        """The inverse of `to_text`. Raises `ValueError` for anything else."""
        score, moment, player = text.split("_")
        if abs(int(score)) >= 2**62 or not moment.endswith("Z"):
            raise ValueError(f"not a position: {text!r}")
        return cls(int(score), datetime.fromisoformat(moment), UUID(player))


class Row(NamedTuple):
    rank: int
    player: Player
    metric: Metric
    result: Result

    @property
    def value(self) -> int:
        return self.metric.value_of(self.result)

    @property
    def details(self) -> dict[str, float]:
        return self.metric.details_of(self.result)

    @property
    def achieved_at(self) -> datetime:
        return self.result.achieved_at


class Page(NamedTuple):
    rows: list[Row]
    total: int
    next: SortKey | None


class Ranking:
    """A whole leaderboard."""

    def __init__(self, leaderboard: Leaderboard) -> None:
        self.leaderboard, self.id = leaderboard, id_of(leaderboard)

    def page(self, limit: int = 20, after: SortKey | None = None) -> Page:
        """The first rows, or those that follow `after`."""
        if self.id is None:
            return Page([], 0, None)
        params = {"board": self.id, "limit": limit + 1} | (after._asdict() if after else {})
        found = sql.run(_LATER_PAGE if after else _FIRST_PAGE, params)
        total, ahead, tied, first_score = found[0][:4]
        if first_score is None:
            return Page([], total, None)
        # The tally gives the rank at the cursor, which may be inside a tie. The rest is counted.
        rank, previous_score, players_so_far = ahead + 1, after and after.score, ahead + tied
        players = sql.instances(Player, PLAYER_FIELDS, [row[7:] for row in found[:limit]])
        shown = []
        for row, player in zip(found, players, strict=False):
            result = result_from(*row[3:7])
            score, last = result.score, SortKey(result.score, result.achieved_at, player.id)
            if not is_listed(player):  # their standings are still being removed
                total -= 1
                continue
            if not after or score != after.score:  # `tied` has counted those at the cursor
                players_so_far += 1
            if score != previous_score:
                rank, previous_score = players_so_far, score
            shown.append(Row(rank, player, self.leaderboard.metric, result))
        return Page(shown, total, last if len(found) > limit else None)

    def page_around(self, row: Row, limit: int = 20) -> Page:
        """The page that has `row` in its middle, or as near to it as the ends allow."""
        own = SortKey(row.result.score, row.achieved_at, row.player.id)
        above = sql.run(_NEIGHBOURS, own._asdict() | {"board": self.id, "limit": limit})
        below = above[0][0] if above else 0
        wanted = rows_above(limit, below)
        if len(above) <= wanted:
            return self.page(limit)
        _, score, achieved_at, player_id = above[wanted]
        return self.page(limit, SortKey(score, sql.as_moment(achieved_at), sql.as_uuid(player_id)))

    def row_of(self, player: Player) -> Row | None:
        ids = {} if self.id is None else {self.leaderboard: self.id}
        return _own_rows(player, ids).get(self.leaderboard)

    def rows(self) -> Iterator[Row]:
        """All of them, a chunk at a time."""
        chunk = self.page(_CHUNK)
        yield from chunk.rows
        while chunk.next:
            chunk = self.page(_CHUNK, chunk.next)
            yield from chunk.rows


def rows_above(limit: int, below: int) -> int:
    """How many rows a page shows above its middle one, when only `below` rows follow that."""
    return max(limit // 2, limit - 1 - below)


def ranks_of(player: Player) -> dict[Leaderboard, Row]:
    """The player's rows on the all-time leaderboards that their statistics give ranks for."""
    world, metrics = player.application_id, (*PLAIN_METRICS, Metric.SKILL)
    wanted = [Leaderboard(metric, draw, world=world) for draw in DRAWS for metric in metrics]
    return _own_rows(player, ids_of(wanted))


def _own_rows(player: Player, ids: dict[Leaderboard, int]) -> dict[Leaderboard, Row]:
    if not ids or not is_listed(player):
        return {}
    standings = " UNION ALL ".join(
        f"SELECT * FROM ({standing_sql('%(player)s', f'{key:d}')}) AS found"
        f" WHERE player_id = %(player)s AND board = {key:d} AND score < {NO_PLACE}"
        for key in ids.values()
    )
    query = f"SELECT board, {ahead_sql('own.board', 'own.score')}, {_RESULT}"
    found = sql.run(f"{query} FROM ({standings}) AS own", {"player": player.id})
    by_id = {key: leaderboard for leaderboard, key in ids.items()}
    return {
        by_id[key]: Row(ahead + 1, player, by_id[key].metric, result_from(*columns))
        for key, ahead, *columns in found
    }
