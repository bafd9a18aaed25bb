"""A contest's standings, added up from its games whenever they are read.

The queries are fixed SQL, because a full contest has 10,000 games and many readers.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from django.db import connection, models
from django.utils.translation import gettext_lazy as _

from games.contests.models import Contest, RankBy
from games.models import Game, Status
from games.rules import opening_score
from games.services.log import refresh_progress
from kosynka import sql

_FROM_ENTRANTS = """
    FROM contests_entrant LEFT JOIN players_player AS player
        ON player.id = player_id AND deleted_at IS NULL
    WHERE contest_id = %s
"""
# The columns of a player that can change what the standings show.
_PLAYER_DISPLAY_COLUMNS = ("display_name", "is_guest", "is_banned")
_COLUMNS_FOR_THE_KEY = ("external_id", "banned_by_application", "judged_games", "foresight_odds")
# A win that was too fast counts as not won, so it gets no time bonus.
_IS_WIN = "status = 'won' AND NOT too_fast"
_SCORE = "CASE WHEN too_fast THEN step_score ELSE score END"
_VALUES = {
    RankBy.TIME.value: f"CASE WHEN {_IS_WIN} THEN elapsed_ms ELSE 0 END",
    RankBy.MOVES.value: f"CASE WHEN {_IS_WIN} THEN moves ELSE 0 END",
    RankBy.SCORE.value: _SCORE,
}


class NoRank(models.TextChoices):
    """Why an entrant has no rank."""

    DELETED = "deleted", _("deleted player")
    STRUCK = "struck", _("struck out")
    BANNED = "banned", _("banned")
    DISQUALIFIED = "disqualified", _("a game is disqualified")


class Round(NamedTuple):
    game: UUID
    status: str
    elapsed_ms: int  # the clock at the last move
    moves: int
    score: int | None
    cards: int
    undos: int
    hints: int


@dataclass(slots=True)
class Row:
    entrant_id: int
    player_id: UUID | None  # None once deleted
    struck: bool
    won: int
    value: int
    cards: int
    rank: int | None = None
    no_rank: NoRank | None = None
    order: tuple[int, ...] = ()  # the sort key: whether it has no rank, its result, `entrant_id`


class _Totals(NamedTuple):
    played: int = 0
    stale: int = 0
    disqualified: int = 0
    won: int = 0
    value: int = 0
    cards: int = 0


def standings(contest: Contest) -> list[Row]:
    """Every entrant's row, best first. Those without a rank come last."""
    columns = "contests_entrant.id, player.id, struck, is_banned, disqualified"
    entrants = sql.run(f"SELECT {columns} {_FROM_ENTRANTS}", [contest.id])
    totals, unplayed_score, rows = _totals(contest), opening_score(contest.rules), []
    by_score = contest.rank_by == RankBy.SCORE
    for entrant_id, player, struck, is_banned, disqualified in entrants:
        own = totals.get(player) or _Totals()
        row = Row(
            entrant_id, player and sql.as_uuid(player), bool(struck), own.won, own.value, own.cards
        )
        if by_score:
            row.value += (contest.rounds - own.played) * unplayed_score
        if player is None:
            row.no_rank = NoRank.DELETED
        elif struck:
            row.no_rank = NoRank.STRUCK
        elif is_banned:
            row.no_rank = NoRank.BANNED
        elif disqualified or own.disqualified:
            row.no_rank = NoRank.DISQUALIFIED
        result = (-row.value, 0, 0) if by_score else (-row.won, row.value, -row.cards)
        row.order = (1 if row.no_rank else 0, *result, entrant_id)
        rows.append(row)
    rows.sort(key=lambda row: row.order)
    for at, row in enumerate(rows):
        if not row.no_rank:
            is_tied = at > 0 and rows[at - 1].order[:-1] == row.order[:-1]
            row.rank = rows[at - 1].rank if is_tied else at + 1
    return rows


def rounds_of(contest: Contest, rows: Sequence[Row]) -> dict[int, list[Round | None]]:
    """The rounds of these rows of `standings`, by `entrant_id`."""
    rounds: dict[int, list[Round | None]] = {
        row.entrant_id: [None] * contest.rounds for row in rows
    }
    by_player = {row.player_id: rounds[row.entrant_id] for row in rows if row.player_id}
    indexes = _round_indexes(contest)
    select = f"""SELECT player_id, deal_id, id, status, COALESCE(step_ms, 0), moves, {_SCORE},
        COALESCE(cards_up, 0), undos, hints FROM games_game"""
    found = sql.run(
        f"""{select} WHERE is_contest AND deal_id IN ({sql.placeholders(len(indexes))})
            AND player_id IN ({sql.placeholders(len(by_player))})
            UNION ALL {select} WHERE id = %s AND player_id = %s""",
        [*indexes, *by_player, contest.game_id, contest.organiser_id],
    )
    for player, deal, game, status, *figures in found:
        if contest.is_closed and status == Status.ACTIVE:
            status = Status.ABANDONED
        if theirs := by_player.get(sql.as_uuid(player)):
            theirs[indexes[deal]] = Round(sql.as_uuid(game), status, *figures)
    return rounds


def fingerprint(contest: Contest, has_key: bool) -> str:
    """A hash that changes whenever the standings do, and reads no game. Take it before them."""
    join = "string_agg" if connection.vendor == "postgresql" else "group_concat"
    columns = _PLAYER_DISPLAY_COLUMNS + (_COLUMNS_FOR_THE_KEY if has_key else ())
    shown = " || ".join(f"COALESCE(CAST({column} AS TEXT), '')" for column in columns)
    [state] = sql.run(
        f"SELECT count(*), sum(revision), {join}({shown}, ',') {_FROM_ENTRANTS}", [contest.id]
    )
    return hashlib.sha256(repr((contest.is_closed, state)).encode()).hexdigest()


def _totals(contest: Contest) -> dict[Any, _Totals]:
    """By the player's id, in the form that the database driver returns."""
    deals = list(_round_indexes(contest))
    query = f"""SELECT player_id, count(*),
            count(*) FILTER (WHERE COALESCE(progress_length, -1) <> log_length),
            count(*) FILTER (WHERE disqualified), count(*) FILTER (WHERE {_IS_WIN}),
            CAST(COALESCE(sum({_VALUES[contest.rank_by]}), 0) AS BIGINT), COALESCE(sum(cards_up), 0)
        FROM games_game WHERE deal_id IN ({sql.placeholders(len(deals))}) GROUP BY player_id"""

    def add_up() -> dict[Any, _Totals]:
        return {player: _Totals(*totals) for player, *totals in sql.run(query, deals)}

    totals = add_up()
    # Versions before 1.2 do not write the progress columns, so their games are filled in here.
    if any(each.stale for each in totals.values()):
        refresh_progress(Game.objects.filter(deal__in=deals))
        totals = add_up()
    return totals


def _round_indexes(contest: Contest) -> dict[int, int]:
    """Each deal's index among the rounds. A challenger's own deal counts as the only round."""
    deals = contest.deals.order_by("round").values_list("id", flat=True)
    indexes = {deal: index for index, deal in enumerate(deals)}
    if contest.game_id:  # during a merge, the game may belong to another player already
        own = Game.objects.filter(id=contest.game_id, player=contest.organiser_id)
        indexes |= dict.fromkeys(own.values_list("deal", flat=True), 0)
    return indexes
