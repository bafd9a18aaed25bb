"""A leaderboard limited to a group or to a list of friends. Their rows are ranked in memory."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from datetime import datetime
from operator import itemgetter
from typing import Any
from uuid import UUID

from django.db import connection

from kosynka import sql
from kosynka.players.models import Player
from stats.leaderboards import Leaderboard
from stats.metrics import NO_PLACE
from stats.ranking import PLAYER_FIELDS, Page, Ranking, Row, SortKey, rows_above, standing_sql
from stats.standings import is_listed, result_from

# A row as the driver gives it. The id stays text, because parsing a whole group's ids is slow.
_RawRow = tuple[int, datetime, str, int, int]

_LISTED_PLAYERS = "SELECT id AS member FROM players_player WHERE id IN ({})"
_GROUP_MEMBERS = """SELECT player_id AS member FROM players_membership
    WHERE application_id = %(world)s AND "group" = %(group)s"""


class Selection(Ranking):
    """Ranks, the total and pages among those who are in `group` and in `players`, where given."""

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
        return self._page(max(0, at - rows_above(limit, len(self._standings) - at - 1)), limit)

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
            standings = f"LATERAL ({standing_sql('member', '%(board)s')}) AS found"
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
    wanted = sql.placeholders(len(ids))
    query = (
        f"SELECT {sql.columns(Player, PLAYER_FIELDS)} FROM players_player WHERE id IN ({wanted})"
    )
    players = sql.instances(Player, PLAYER_FIELDS, sql.run(query, ids))
    return {player.id: player for player in players if is_listed(player)}
