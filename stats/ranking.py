"""Reading leaderboards. Rows and their ranks come from one statement, so they always agree."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple, Self
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS

from games.rules import DRAWS
from kosynka import sql
from kosynka.players.models import Player
from stats.leaderboards import Leaderboard, Metric
from stats.tally import ahead_sql, tied_sql, total_sql

_CHUNK = 2000
_ALL_TIME = [Leaderboard(metric, draw).key for draw in DRAWS for metric in Metric]
_SHOWN = ("id", "username", "is_guest", "joined_at")

_ORDER = "score, achieved_at, player_id"
_POSITION = "(%(score)s, %(achieved_at)s, %(player_id)s)"
_BOARD = f"SELECT {_ORDER} FROM stats_standing WHERE board = %(board)s"
_FOLLOWING = f"{_BOARD} AND ({_ORDER}) > {_POSITION}"


def _page_sql(standings: str, ahead: str, tied: str) -> str:
    # The counts come first in the join, so that an empty page still has its total.
    return f"""
        SELECT total, ahead, tied, {_ORDER}, username, is_guest, joined_at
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
_NEIGHBOURS = f"""
    SELECT (SELECT COUNT(*) FROM ({_FOLLOWING} ORDER BY {_ORDER} LIMIT %(limit)s) AS below),
        {_ORDER}
    FROM stats_standing WHERE board = %(board)s AND ({_ORDER}) < {_POSITION}
    ORDER BY score DESC, achieved_at DESC, player_id DESC LIMIT %(limit)s"""
# A range of the primary key, cut by LIMIT. Given `board = …` instead, PostgreSQL takes a board
# that began after its last ANALYZE for an empty one, and reads all of it to find the player.
_OWN_ROWS = f"""
    SELECT board, {ahead_sql("own.board", "own.score")}, score, achieved_at
    FROM (
        SELECT * FROM stats_standing WHERE (player_id, board) >= (%(player_id)s, %(first)s)
        ORDER BY player_id, board LIMIT %(limit)s
    ) AS own
    WHERE player_id = %(player_id)s AND board IN ({{keys}})"""


class Position(NamedTuple):
    """A place in a board's order. It stays meaningful when rows come and go around it."""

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
    value: int
    achieved_at: datetime


class Page(NamedTuple):
    rows: list[Row]
    total: int
    next: Position | None


def page(board: Leaderboard, limit: int = 20, after: Position | None = None) -> Page:
    """The top of the board, or what follows `after`. Players are loaded only as far as shown."""
    given = {"board": board.key, "limit": limit + 1}
    found = sql.run(_LATER_PAGE, given | after._asdict()) if after else sql.run(_FIRST_PAGE, given)
    total, ahead, tied, first_score = found[0][:4]
    if first_score is None:
        return Page([], total, None)
    # Only the tie that `after` cuts needs the tally. From there on, ranks are counted off.
    rank, ranked_score, passed = ahead + 1, after and after.score, ahead + tied
    shown = []
    for *_counts, score, achieved_at, player_id, username, guest, joined_at in found[:limit]:
        if not after or score != after.score:
            passed += 1
        if score != ranked_score:
            rank, ranked_score = passed, score
        fields = _uuid(player_id), username, guest, _moment(joined_at)
        player = Player.from_db(DEFAULT_DB_ALIAS, _SHOWN, fields)
        shown.append(Row(rank, player, board.value_of(score), _moment(achieved_at)))
    return Page(shown, total, _position(board, shown[-1]) if len(found) > limit else None)


def page_around(board: Leaderboard, row: Row, limit: int = 20) -> Page:
    """The page that has `row` in its middle, or as near to it as the board's ends allow."""
    above = sql.run(
        _NEIGHBOURS, _position(board, row)._asdict() | {"board": board.key, "limit": limit}
    )
    below = above[0][0] if above else 0
    wanted = max(limit // 2, limit - 1 - below)
    if len(above) <= wanted:
        return page(board, limit)
    _, score, achieved_at, player_id = above[wanted]
    return page(board, limit, Position(score, _moment(achieved_at), _uuid(player_id)))


def rows(board: Leaderboard) -> Iterator[Row]:
    """The whole board, a chunk at a time."""
    chunk = page(board, _CHUNK)
    yield from chunk.rows
    while chunk.next:
        chunk = page(board, _CHUNK, chunk.next)
        yield from chunk.rows


def row_of(board: Leaderboard, player: Player) -> Row | None:
    return _own_rows(player, [board.key], 1).get(board)


def ranks_of(player: Player) -> dict[Leaderboard, Row]:
    """The player's rows on the all-time boards that are open to any ranked win."""
    return _own_rows(player, _ALL_TIME, 2 * len(_ALL_TIME))  # the clean ones lie between them


def _own_rows(player: Player, keys: list[int], span: int) -> dict[Leaderboard, Row]:
    """The player's rows on these boards, which have at most `span` keys from first to last."""
    query = _OWN_ROWS.format(keys=", ".join(map(str, keys)))
    own, given = {}, {"player_id": player.id, "first": min(keys), "limit": span}
    for key, ahead, score, achieved_at in sql.run(query, given):
        board = Leaderboard.from_key(key)
        own[board] = Row(ahead + 1, player, board.value_of(score), _moment(achieved_at))
    return own


def _position(board: Leaderboard, row: Row) -> Position:
    return Position(board.value_of(row.value), row.achieved_at, row.player.id)


# SQLite's driver returns an id as text, and a time without its zone.
def _uuid(stored: UUID | str) -> UUID:
    return stored if isinstance(stored, UUID) else UUID(stored)


def _moment(stored: datetime) -> datetime:
    return stored if stored.tzinfo else stored.replace(tzinfo=UTC)
