"""A contest's table, added up from its games whenever it is read."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from django.db import connection
from django.db.models import OuterRef, QuerySet, Subquery

from games.contests.models import Contest, RankBy
from games.models import Game, Move, Status
from games.models.games import cards_up
from games.rules import Scoring, opening_score
from kosynka import sql

_LAST_CARD = 10  # what the winning step adds to a standard score

# Fixed SQL: the ORM would spend most of the time converting the values of 10,000 games.
_ENTRANTS = """
    FROM contests_entrant LEFT JOIN players_player AS player
        ON player.id = player_id AND deleted_at IS NULL
    WHERE contest_id = %s
"""
_LOOKS = " || ".join(
    f"CAST({column} AS TEXT)"
    for column in ("display_name", "is_guest", "is_banned", "banned_by_application")
)


class Result(NamedTuple):
    """What a game adds to its player's row, as the database's driver gives it."""

    id: Any
    player_id: Any
    deal_id: int
    status: str
    elapsed_ms: int
    moves: int
    score: int | None
    board_text: str
    undos: int
    hints: int
    too_fast: bool
    disqualified: bool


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
    is_ranked: bool
    results: list[Result | None]  # for each round
    won: int = 0
    value: int = 0
    cards: int = 0
    rank: int | None = None
    order: tuple[int, ...] = ()  # rows stand in this order, and all but its last part is the merit


def standings(contest: Contest) -> list[Row]:
    """Every entrant's row, best first. Those without a rank come last."""
    entrants = sql.run(
        f"SELECT contests_entrant.id, player.id, struck, is_banned {_ENTRANTS}", [contest.id]
    )
    results, rows = _results(contest), []
    for entrant_id, player, struck, is_banned in entrants:
        player_id = player and _uuid(player)
        is_ranked = not (player is None or struck or is_banned)
        rows.append(Row(entrant_id, player_id, bool(struck), is_ranked, results[player]))
        _add_up(rows[-1], contest)
    rows.sort(key=lambda row: row.order)
    for at, row in enumerate(rows):
        if row.is_ranked:
            is_tied = at > 0 and rows[at - 1].order[:-1] == row.order[:-1]
            row.rank = rows[at - 1].rank if is_tied else at + 1
    return rows


def rounds_of(contest: Contest, rows: Iterable[Row]) -> dict[int, list[Round | None]]:
    """The rounds of these few rows, by `entrant_id`."""
    results = {row.entrant_id: row.results for row in rows}
    ids = [result.id for each in results.values() for result in each if result]
    moved_ms = _of_last_entries(Game.objects.filter(id__in=ids), "elapsed_ms")

    def as_round(result: Result) -> Round:
        game_id, is_over = _uuid(result.id), contest.is_closed and result.status == Status.ACTIVE
        return Round(
            game=game_id,
            status=Status.ABANDONED if is_over else result.status,
            elapsed_ms=moved_ms.get(game_id) or 0,
            moves=result.moves,
            score=result.score,
            cards=cards_up(result.board_text),
            undos=result.undos,
            hints=result.hints,
        )

    return {key: [result and as_round(result) for result in each] for key, each in results.items()}


def fingerprint(contest: Contest) -> str:
    """It changes whenever the standings do, and reads no game. Take it before reading them."""
    joined = "string_agg" if connection.vendor == "postgresql" else "group_concat"
    [state] = sql.run(
        f"SELECT count(*), sum(revision), {joined}({_LOOKS}, ',') {_ENTRANTS}", [contest.id]
    )
    return hashlib.sha256(repr((contest.is_closed, state)).encode()).hexdigest()


def _results(contest: Contest) -> dict[Any, list[Result | None]]:
    deals = contest.deals.order_by("round").values_list("id", flat=True)
    places = {deal: place for place, deal in enumerate(deals)}
    if contest.game_id:
        places |= dict.fromkeys(
            Game.objects.filter(id=contest.game_id).values_list("deal", flat=True), 0
        )
    by_player: dict[Any, list[Result | None]] = defaultdict(lambda: [None] * contest.rounds)
    marks = ", ".join(["%s"] * len(places)) or "NULL"
    select = f"SELECT {', '.join(Result._fields)} FROM games_game WHERE deal_id IN ({marks})"
    results = list(map(Result._make, sql.run(select, list(places))))
    if contest.rules.scoring is Scoring.STANDARD and any(each.too_fast for each in results):
        results = _without_bonuses(contest, results)
    for result in results:
        by_player[result.player_id][places[result.deal_id]] = result
    return by_player


def _without_bonuses(contest: Contest, results: list[Result]) -> list[Result]:
    """A round that was too fast counts as not won, so it scores only what its steps did."""
    before = _of_last_entries(contest.games.filter(too_fast=True), "score_before")
    return [
        result._replace(score=before.get(_uuid(result.id), 0) + _LAST_CARD)
        if result.too_fast
        else result
        for result in results
    ]


def _add_up(row: Row, contest: Contest) -> None:
    played = [result for result in row.results if result]
    wins = [result for result in played if result.status == "won" and not result.too_fast]
    row.won, row.cards = len(wins), sum([cards_up(result.board_text) for result in played])
    row.is_ranked = row.is_ranked and not any(result.disqualified for result in played)
    if contest.rank_by == RankBy.SCORE:
        untouched = (contest.rounds - len(played)) * opening_score(contest.rules)
        row.value = untouched + sum([result.score or 0 for result in played])
        merit = (-row.value, 0, 0)
    else:
        by_time = contest.rank_by == RankBy.TIME
        row.value = sum([win.elapsed_ms if by_time else win.moves for win in wins])
        merit = (-row.won, row.value, -row.cards)
    row.order = (int(not row.is_ranked), *merit, row.entrant_id)


def _of_last_entries(games: QuerySet[Game], column: str) -> dict[UUID, int]:
    last = Move.objects.filter(game=OuterRef("id"), seq=OuterRef("log_length"))
    return dict(games.values_list("id", Subquery(last.values(column))))


def _uuid(stored: UUID | str) -> UUID:
    return stored if isinstance(stored, UUID) else UUID(stored)
