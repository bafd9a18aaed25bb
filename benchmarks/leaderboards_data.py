"""An application's players with standings but no games, made in bulk inside PostgreSQL."""

from contextlib import contextmanager

from django.db import connection

from kosynka.players.applications.services import create_application
from stats.leaderboards import Leaderboard, Period, store
from stats.metrics import Metric
from stats.tally import SHIFTS

# The share of all players who are on each kind of board.
SHARES = {
    (1, Period.ALL, False): 1.0,
    (3, Period.ALL, False): 0.3,
    (1, Period.ALL, True): 0.15,
    (1, Period.MONTH, False): 0.2,
    (1, Period.WEEK, False): 0.08,
}
TODAYS_SHARE = 0.02
GROUP_SIZE = 1000
_NORMAL = "sqrt(-2 * ln(1 - random())) * cos(2 * pi() * random())"
SCORES = {
    # A long tail: 62% have won once, and a few have won thousands of times.
    Metric.WINS: "-least(floor(power(1 - random(), -1 / 1.4)), 20000)",
    # Log-normal, around five minutes and around 135 moves.
    Metric.TIME: f"round(30000 + 270000 * exp(0.6 * {_NORMAL}))",
    Metric.MOVES: f"round(76 + 59 * exp(0.4 * {_NORMAL}))",
}


def fill(players):
    """Replace whatever the database holds. Returns the application and its key.

    The n-th player's token is `kse_n`. The group `chat` is spread evenly over all players.
    """
    application, key = create_application(f"A world of {players}")
    world = application.id
    with connection.cursor() as cursor:
        cursor.execute("TRUNCATE players_player, stats_tally CASCADE")
        cursor.execute(
            "SET maintenance_work_mem = '512MB'; SET work_mem = '256MB'; SELECT setseed(0.52)"
        )
        numbers = f"generate_series(1, {players}) AS n"
        with _unindexed(cursor, "players_token", "stats_totals", "stats_standing", "stats_tally"):
            _add_players(cursor, world, numbers)
            for (draw, period, clean), share in SHARES.items():
                _add_boards(cursor, world, round(players * share), draw, period, clean)
            cursor.execute(f"""
                INSERT INTO stats_totals (player_id, draw, played, won, best_time_ms, fewest_moves,
                    won_time_ms, won_moves, current_streak, best_streak)
                SELECT md5(n::text)::uuid, draw, 5, 2, 300000, 135, 700000, 290, 1, 1
                FROM {numbers}, (VALUES (0), (1)) AS draws (draw)""")
        cursor.execute(f"""
            INSERT INTO players_membership (application_id, "group", player_id)
            SELECT '{world}', 'chat', md5(n::text)::uuid
            FROM generate_series(1, {players}, {max(1, players // GROUP_SIZE)}) AS n""")
        cursor.execute("VACUUM ANALYZE")
        # As in real life, the planner's statistics know nothing of today's boards.
        _add_boards(cursor, world, round(players * TODAYS_SHARE), 1, Period.DAY, False)
        cursor.execute("RESET work_mem")
        cursor.execute("CHECKPOINT")
    return application, key


def _add_boards(cursor, world, players, draw, period, clean):
    shifts = ", ".join(f"({shift})" for shift in SHIFTS)
    for metric, score in SCORES.items():
        board = Leaderboard.of(metric, draw, period, clean=clean, world=world)
        key = store([board])[board]
        cursor.execute(f"""
            WITH added AS (
                INSERT INTO stats_standing (player_id, board, score, achieved_at)
                SELECT md5(n::text)::uuid, {key}, {score},
                    now() - random() * (now() - '{board.start or "2020-01-01"}')
                FROM generate_series(1, {players}) AS n RETURNING score
            )
            INSERT INTO stats_tally (board, shift, bucket, players)
            SELECT {key}, shift, score >> shift, COUNT(*)
            FROM added, (VALUES {shifts}) AS shifts (shift) GROUP BY 2, 3""")


def _add_players(cursor, world, numbers):
    cursor.execute(f"""
        INSERT INTO players_player (id, username, username_key, password, is_guest, is_staff,
            is_superuser, is_banned, joined_at, application_id, external_id, display_name)
        SELECT md5(n::text)::uuid, n, n, '!', FALSE, FALSE, FALSE, FALSE, now(), '{world}', n, n
        FROM {numbers}""")
    cursor.execute(f"""
        INSERT INTO players_token (digest, player_id, created_at, expires_at)
        SELECT encode(sha256(('kse_' || n)::bytea), 'hex'), md5(n::text)::uuid, now(),
            now() + interval '1 day'
        FROM {numbers}""")


@contextmanager
def _unindexed(cursor, *tables):
    """Take the tables' keys and indexes away, and put the same ones back: a far quicker load."""
    cursor.execute(
        "SELECT conrelid::regclass, conname, pg_get_constraintdef(oid) FROM pg_constraint"
        " WHERE conrelid = ANY(%s::regclass[]) AND contype IN ('p', 'u', 'f')",
        [list(tables)],
    )
    constraints = cursor.fetchall()
    for table, name, _ in constraints:
        cursor.execute(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
    cursor.execute(
        "SELECT indexname, indexdef FROM pg_indexes WHERE tablename = ANY(%s)", [list(tables)]
    )
    indexes = cursor.fetchall()
    for name, _ in indexes:
        cursor.execute(f"DROP INDEX {name}")
    yield
    for table, name, definition in constraints:
        cursor.execute(f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}")
    for _, definition in indexes:
        cursor.execute(definition)
