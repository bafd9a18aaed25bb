"""A contest's table, added up from its games whenever it is read."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from django.db import connection

from games.contests.models import Contest, RankBy
from games.models import Game, Status
from games.rules import Scoring, opening_score
from kosynka import sql

_LAST_CARD = 10  # what the winning step adds to a standard score
_HEX = "0123456789abcd"

# Fixed SQL, so that the database adds up a full contest's 10,000 games.
_ENTRANTS = """
    FROM contests_entrant LEFT JOIN players_player AS player
        ON player.id = player_id AND deleted_at IS NULL
    WHERE contest_id = %s
"""
_LOOKS = " || ".join(
    f"CAST({column} AS TEXT)"
    for column in ("display_name", "is_guest", "is_banned", "banned_by_application")
)
_IS_WIN = "status = 'won' AND NOT too_fast"
_OF_LAST_ENTRY = "(SELECT {} FROM games_move WHERE game_id = games_game.id AND seq = log_length)"


class Round(NamedTuple):
    game: UUID
    status: str
    elapsed_ms: int  # as of the last move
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
    order: tuple[int, ...] = ()  # whether it has no rank, then its merit, then `entrant_id`


class _Totals(NamedTuple):
    played: int = 0
    disqualified: int = 0
    won: int = 0
    value: int = 0
    heights: str = ""


def standings(contest: Contest) -> list[Row]:
    """Every entrant's row, best first. Those without a rank come last."""
    entrants = sql.run(
        f"SELECT contests_entrant.id, player.id, struck, is_banned {_ENTRANTS}", [contest.id]
    )
    totals, untouched, rows = _totals(contest), opening_score(contest.rules), []
    by_score = contest.rank_by == RankBy.SCORE
    for entrant_id, player, struck, is_banned in entrants:
        played, disqualified, won, value, heights = totals.get(player) or _Totals()
        row = Row(entrant_id, player and sql.as_uuid(player), struck, won, value, _cards(heights))
        if by_score:
            row.value += (contest.rounds - played) * untouched
        merit = (-row.value, 0, 0) if by_score else (-won, value, -row.cards)
        is_out = player is None or struck or is_banned or disqualified
        row.order = (1 if is_out else 0, *merit, entrant_id)
        rows.append(row)
    rows.sort(key=lambda row: row.order)
    for at, row in enumerate(rows):
        if not row.order[0]:
            is_tied = at > 0 and rows[at - 1].order[:-1] == row.order[:-1]
            row.rank = rows[at - 1].rank if is_tied else at + 1
    return rows


def rounds_of(contest: Contest, rows: Sequence[Row]) -> dict[int, list[Round | None]]:
    """The rounds of these rows, by `entrant_id`."""
    rounds: dict[int, list[Round | None]] = {
        row.entrant_id: [None] * contest.rounds for row in rows
    }
    by_player = {row.player_id: rounds[row.entrant_id] for row in rows if row.player_id}
    places = _places(contest)
    select = f"""SELECT player_id, deal_id, id, status,
        COALESCE({_OF_LAST_ENTRY.format("elapsed_ms")}, 0), moves, {_score(contest)}, {_heights()},
        undos, hints FROM games_game"""
    found = sql.run(
        f"""{select} WHERE is_contest AND deal_id IN ({sql.placeholders(len(places))})
            AND player_id IN ({sql.placeholders(len(by_player))})
            UNION ALL {select} WHERE id = %s""",
        [*places, *by_player, contest.game_id],
    )
    for player, deal, game, status, elapsed_ms, moves, score, heights, undos, hints in found:
        if contest.is_closed and status == Status.ACTIVE:
            status = Status.ABANDONED
        if theirs := by_player.get(sql.as_uuid(player)):
            theirs[places[deal]] = Round(
                sql.as_uuid(game), status, elapsed_ms, moves, score, _cards(heights), undos, hints
            )
    return rounds


def fingerprint(contest: Contest) -> str:
    """It changes whenever the standings do, and reads no game. Take it before reading them."""
    [state] = sql.run(
        f"SELECT count(*), sum(revision), {_joined(_LOOKS, ',')} {_ENTRANTS}", [contest.id]
    )
    return hashlib.sha256(repr((contest.is_closed, state)).encode()).hexdigest()


def _totals(contest: Contest) -> dict[Any, _Totals]:
    """By the player's id, as the driver gives it."""
    if contest.rank_by == RankBy.SCORE:
        value = _score(contest)
    else:
        column = "elapsed_ms" if contest.rank_by == RankBy.TIME else "moves"
        value = f"CASE WHEN {_IS_WIN} THEN {column} ELSE 0 END"
    deals = list(_places(contest))
    found = sql.run(
        f"""SELECT player_id, count(*), count(*) FILTER (WHERE disqualified),
            count(*) FILTER (WHERE {_IS_WIN}), CAST(sum({value}) AS BIGINT),
            {_joined(_heights(), "")}
        FROM games_game WHERE deal_id IN ({sql.placeholders(len(deals))}) GROUP BY player_id""",
        deals,
    )
    return {player: _Totals(*totals) for player, *totals in found}


def _places(contest: Contest) -> dict[int, int]:
    """Each deal's place among the rounds. A challenger's own deal stands for the one round."""
    deals = contest.deals.order_by("round").values_list("id", flat=True)
    places = {deal: place for place, deal in enumerate(deals)}
    if contest.game_id:
        own = Game.objects.filter(id=contest.game_id).values_list("deal", flat=True)
        places |= dict.fromkeys(own, 0)
    return places


def _score(contest: Contest) -> str:
    """A round that was too fast counts as not won, so it scores only what its steps did."""
    if contest.rules.scoring is not Scoring.STANDARD:
        return "score"
    before = _OF_LAST_ENTRY.format("score_before")
    return f"CASE WHEN too_fast THEN {before} + {_LAST_CARD} ELSE score END"


def _heights() -> str:
    """The third part of `Board.to_text`: a hexadecimal digit for each foundation."""
    if connection.vendor == "postgresql":
        return "split_part(board_text, '|', 3)"
    stock = "instr(board_text, '|')"
    return f"substr(board_text, {stock} + instr(substr(board_text, {stock} + 1), '|') + 1, 4)"


def _cards(heights: str) -> int:
    return sum(map(_HEX.index, heights))


def _joined(text: str, between: str) -> str:
    function = "string_agg" if connection.vendor == "postgresql" else "group_concat"
    return f"{function}({text}, '{between}')"
