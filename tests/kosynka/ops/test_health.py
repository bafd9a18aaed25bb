import pytest
from django.db import connection


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ("CREATE TABLE games_novelty (id integer NOT NULL)", 200),
        ("ALTER TABLE games_game ADD COLUMN novelty integer", 200),
        ("ALTER TABLE games_game ADD COLUMN novelty integer NOT NULL DEFAULT 0", 200),
        ("ALTER TABLE games_game ADD COLUMN novelty integer NOT NULL", 503),
        ("ALTER TABLE games_game RENAME COLUMN hints TO tips", 503),
        ("ALTER TABLE limits_counter RENAME TO counters", 503),
    ],
)
def test_a_copy_is_ready_only_on_a_schema_that_it_can_use(visitor, change, status):
    with connection.cursor() as cursor:
        cursor.execute(change)
    assert visitor.get("/readyz").status == status
    visitor.get("/healthz").ok()
