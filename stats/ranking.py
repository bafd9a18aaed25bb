"""Reading leaderboards. Rows and their ranks come from one statement, so they always agree."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from datetime import UTC, datetime
from operator import itemgetter
from typing import Any, NamedTuple, Self
from uuid import UUID

from django.db import connection

from kosynka import sql
from kosynka.players.models import Player
from kosynka.players.responses import PLAYER_JSON_FIELDS
from stats.leaderboards import Leaderboard, id_of
from stats.metrics import NO_PLACE, Metric, Result
from stats.standings import is_listed, result_from
from stats.tally import ahead_sql, tied_sql, total_sql

_CHUNK = 2000
# The columns of a player that a leaderboard's row needs.
_PLAYER_FIELDS = (*PLAYER_JSON_FIELDS, "is_banned", "deleted_at")

_ORDER = "score, achieved_at, player_id"
_POSITION = "(%(score)s, %(achieved_at)s, %(player_id)s)"
_RESULT = "score, achieved_at, games, value_sum"
_BOARD = f"""SELECT {_RESULT}, player_id FROM stats_standing
    WHERE board = %(board)s AND score < {NO_PLACE}"""
_FOLLOWING = f"{_BOARD} AND ({_ORDER}) > {_POSITION}"
_LISTED_PLAYERS = "SELECT id AS member FROM players_player WHERE id IN ({})"
_GROUP_MEMBERS = """SELECT player_id AS member FROM players_membership
    WHERE application_id = %(world)s AND "group" = %(group)s"""

# A row as the driver gives it. The id stays text, because parsing a whole group's ids is slow.
_RawRow = tuple[int, datetime, str, int, int]


def _page_sql(standings: str, ahead: str, tied: str) -> str:
    """`ahead` and `tied` count the players with a better score than the cursor, and the same."""
    # The counts come first in the join, so that an empty page still has its total.
    return f"""
        SELECT total, ahead, tied, {_RESULT}, {sql.columns(Player, _PLAYER_FIELDS)}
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


def _standing_sql(player: str, leaderboard: str) -> str:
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
        players = sql.instances(Player, _PLAYER_FIELDS, [row[7:] for row in found[:limit]])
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
        wanted = _rows_above(limit, below)
        if len(above) <= wanted:
            return self.page(limit)
        _, score, achieved_at, player_id = above[wanted]
        return self.page(limit, SortKey(score, sql.as_moment(achieved_at), sql.as_uuid(player_id)))

    def row_of(self, player: Player) -> Row | None:
        ids = {} if self.id is None else {self.leaderboard: self.id}
        return own_rows(player, ids).get(self.leaderboard)

    def rows(self) -> Iterator[Row]:
        """All of them, a chunk at a time."""
        chunk = self.page(_CHUNK)
        yield from chunk.rows
        while chunk.next:
            chunk = self.page(_CHUNK, chunk.next)
            yield from chunk.rows


class Selection(Ranking):
    """A leaderboard limited to a `group`, a list of `players` or both. It is ranked in memory."""

    def __init__(
        self, leaderboard: Leaderboard, group: str | None, players: Collection[UUID] | None
    ) -> None:
        super().__init__(leaderboard)
        self._standings = [] if self.id is None else self._read(group, players)

    def page(self, limit: int = 20, after: SortKey | None = None) -> Page:
        return self._page(
            bisect_right(self._standings, after, key=_position) if after else 0, limit
        )

    def page_around(self, row: Row, limit: int = 20) -> Page:
        at = self._index_of(row.player) or 0
        return self._page(max(0, at - _rows_above(limit, len(self._standings) - at - 1)), limit)

    def row_of(self, player: Player) -> Row | None:
        at = self._index_of(player)
        return None if at is None else self._row(self._standings[at], player)

    def _read(self, group: str | None, players: Collection[UUID] | None) -> list[_RawRow]:
        params: dict[str, Any] = {f"id{at}": key for at, key in enumerate(players or ())}
        listed = ", ".join(f"%({name})s" for name in params) or "NULL"
        if group is None:
            members = _LISTED_PLAYERS.format(listed)
        else:
            members = _GROUP_MEMBERS + ("" if players is None else f" AND player_id IN ({listed})")
        # CROSS JOIN on SQLite and LATERAL on PostgreSQL force one index lookup for each player.
        standings = "stats_standing"
        if connection.vendor == "postgresql":
            standings = f"LATERAL ({_standing_sql('member', '%(board)s')}) AS found"
        return sql.run(
            "SELECT score, achieved_at, CAST(player_id AS TEXT) AS id, games, value_sum"
            f" FROM ({members}) AS members CROSS JOIN {standings}"
            f" WHERE player_id = member AND board = %(board)s AND score < {NO_PLACE}"
            " ORDER BY score, achieved_at, player_id",
            params | {"board": self.id, "world": self.leaderboard.world, "group": group},
        )

    def _index_of(self, player: Player) -> int | None:
        wanted = str(player.id), player.id.hex  # as PostgreSQL and SQLite write it
        places = (at for at, each in enumerate(self._standings) if each[2] in wanted)
        return next(places, None)

    def _page(self, start: int, limit: int) -> Page:
        total, on_page = len(self._standings), self._standings[start : start + limit]
        by_id = {UUID(each[2]): each for each in on_page}
        players = _visible_players(list(by_id))
        rows = [self._row(each, players[key]) for key, each in by_id.items() if key in players]
        last = _position(on_page[-1]) if start + limit < total else None
        return Page(rows, total - len(on_page) + len(rows), last)

    def _row(self, stored: _RawRow, player: Player) -> Row:
        score, achieved_at, _id, games, value_sum = stored
        ahead = bisect_left(self._standings, score, key=itemgetter(0))
        result = result_from(score, achieved_at, games, value_sum)
        return Row(ahead + 1, player, self.leaderboard.metric, result)


def _position(stored: _RawRow) -> SortKey:
    score, achieved_at, player_id = stored[:3]
    return SortKey(score, sql.as_moment(achieved_at), UUID(player_id))


def _visible_players(ids: list[UUID]) -> dict[UUID, Player]:
    columns, listed = sql.columns(Player, _PLAYER_FIELDS), sql.placeholders(len(ids))
    found = sql.run(f"SELECT {columns} FROM players_player WHERE id IN ({listed})", ids)
    players = sql.instances(Player, _PLAYER_FIELDS, found)
    return {player.id: player for player in players if is_listed(player)}


def _rows_above(limit: int, below: int) -> int:
    """How many rows a page shows above its middle one, when only `below` rows follow that."""
    return max(limit // 2, limit - 1 - below)


def own_rows(player: Player, ids: dict[Leaderboard, int]) -> dict[Leaderboard, Row]:
    """The player's row on each of these leaderboards that has one."""
    if not ids or not is_listed(player):
        return {}
    standings = " UNION ALL ".join(
        f"SELECT * FROM ({_standing_sql('%(player)s', f'{key:d}')}) AS found"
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
