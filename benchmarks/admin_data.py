"""A year of games, made in bulk with SQL that both databases run.

Every game has the board of one that was really played, so that rows have their true width.
"""

from django.db import connection, transaction

from games.models import Deal
from kosynka.players.applications.services import create_application
from stats.day_counts import rebuild_days
from stats.leaderboards import Leaderboard, Period, store
from stats.metrics import Metric
from stats.tally import rebuild_tally

YEAR_S = 365 * 24 * 3600


def fill(sample, games, players):
    """Add games like `sample`: a third won, one for every second player active, a few unranked.

    A tenth of the players are an application's, and a tenth of the games are scored.
    """
    postgres = connection.vendor == "postgresql"

    def ago(seconds):
        if postgres:
            return f"now() - ({seconds}) * interval '1 second'"
        return f"datetime('now', -({seconds}) || ' seconds')"

    def noise(salt, size):  # a repeatable number below `size`, unrelated to those of other salts
        return f"((n * {salt} % 1000003) * (n * 7919 % 999983 + {salt}) % 1000033 % {size})"

    def key(number):  # scattered like real ids
        if postgres:
            return f"CAST(md5(CAST({number} AS text)) AS uuid)"
        return f"printf('%08x%024x', ({number}) * 2654435761 % 4294967296, {number})"

    name = f"CASE n % 3 WHEN 0 THEN 'игрок' ELSE 'guest-' END || {noise(11, 999)} || '-' || n"
    world = create_application("Portal")[0].id
    world = f"CAST('{world}' AS uuid)" if postgres else f"'{world.hex}'"
    scored = f"{noise(59, 10)} = 0"
    age = f"({games} - n) * {YEAR_S} / {games}"
    active = f"n % {games // players * 2} = 1"
    owner = f"CASE WHEN {active} THEN n / {games // players} ELSE {noise(13, players)} END"
    with transaction.atomic(), connection.cursor() as cursor:
        if postgres:
            cursor.execute("SET LOCAL session_replication_role = replica")  # no foreign-key checks
        _copy(
            cursor,
            sample.player,
            players,
            id=key("n"),
            username=name,
            **dict.fromkeys(("username_key", "display_name", "search_key"), name),
            **dict.fromkeys(("skeleton", "caseless_skeleton"), name),
            application_id=f"CASE n % 10 WHEN 9 THEN {world} END",
            external_id="CASE n % 10 WHEN 9 THEN 'user-' || n END",
            is_guest="n % 3 > 0",
            joined_at=ago(f"({players} - n) * {YEAR_S} / {players}"),
        )
        deal = f"n + {Deal.objects.latest('id').id + 1}"
        _copy(cursor, sample.deal, games, id=deal, owner_id=key(owner))
        _copy(
            cursor,
            sample,
            games,
            id=key("n"),
            player_id=key(owner),
            deal_id=deal,
            status=f"CASE WHEN {active} THEN 'active'"
            f" WHEN {noise(17, 3)} = 0 THEN 'won' ELSE 'abandoned' END",
            draw=f"CASE {noise(19, 4)} WHEN 0 THEN 3 ELSE 1 END",
            kind=f"CASE {noise(23, 5)} WHEN 0 THEN 'winnable' ELSE 'random' END",
            scoring=f"CASE WHEN {scored} THEN 'standard' ELSE 'none' END",
            score=f"CASE WHEN {scored} THEN {noise(61, 5000)} END",
            moves=f"80 + {noise(29, 120)} + {noise(31, 120)}",
            elapsed_ms=f"60000 + {noise(37, 900_000)} + {noise(41, 900_000)}",
            plausible=f"{noise(43, 2000)} > 0",
            forfeit=f"CASE {noise(47, 50)} WHEN 0 THEN 'solver' ELSE '' END",
            disqualified=f"{noise(53, 10_000)} = 0",
            created_at=ago(f"{age} + 600"),
            started_at=ago(f"{age} + 590"),
            ended_at=f"CASE WHEN {active} THEN NULL ELSE {ago(age)} END",
        )
        _add_statistics(cursor)
    with connection.cursor() as cursor:
        if postgres:
            cursor.execute("VACUUM ANALYZE")
        list(rebuild_days())
        cursor.execute("ANALYZE stats_daycount" if postgres else "PRAGMA wal_checkpoint(TRUNCATE)")


def _copy(cursor, row, count, **changes):
    """Insert `count` copies of a row, with SQL over the number `n` in place of some columns."""
    table, columns = row._meta.db_table, [field.column for field in row._meta.concrete_fields]
    pk = getattr(row.pk, "hex", row.pk)
    cursor.execute(f"""
        WITH RECURSIVE numbers (n) AS (
            SELECT CAST(0 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {count}
        )
        INSERT INTO {table} ({", ".join(columns)})
        SELECT {", ".join(changes.get(name, name) for name in columns)}
        FROM (SELECT * FROM {table} WHERE id = '{pk}') AS sample CROSS JOIN numbers""")


def _add_statistics(cursor):
    """What the panel's pages read, far sooner than `rebuild_stats` would make all the rest."""
    for table in ("stats_totals", "stats_standing"):
        cursor.execute(f"DELETE FROM {table}")
    cursor.execute("""
        INSERT INTO stats_totals (player_id, draw, played, won, won_time_ms, won_moves,
            current_streak, best_streak)
        SELECT player_id, CASE overall WHEN 1 THEN 0 ELSE draw END, COUNT(*),
            COUNT(*) FILTER (WHERE status = 'won'), 0, 0, 0, 0
        FROM games_game CROSS JOIN (SELECT 0 AS overall UNION ALL SELECT 1) AS kinds
        WHERE status <> 'active' GROUP BY 1, 2""")
    scores = {Metric.WINS: "-COUNT(*)", Metric.TIME: "MIN(elapsed_ms)", Metric.MOVES: "MIN(moves)"}
    for period in (Period.ALL, Period.DAY):
        for metric, score in scores.items():
            board = Leaderboard.of(metric, 1, period)
            key = store([board])[board]
            cursor.execute(f"""
                INSERT INTO stats_standing (player_id, board, score, achieved_at)
                SELECT player_id, {key}, {score}, MAX(ended_at) FROM games_game
                WHERE status = 'won' AND draw = 1 AND ended_at >= '{board.start or "2000-01-01"}'
                GROUP BY player_id""")
            rebuild_tally(key)
