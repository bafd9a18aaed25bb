"""A migration of its own, since PostgreSQL cannot change a table's rows and then its shape."""

from typing import Any

from django.db import migrations

from kosynka.players import lookalikes, usernames

_BATCH = 2000
_FILL = """
    UPDATE players_player
    SET display_name = username, search_key = %s, skeleton = %s, caseless_skeleton = %s
    WHERE username = %s
"""


def fill(apps: Any, editor: Any) -> None:
    players = apps.get_model("players", "Player")._base_manager.filter(application=None)
    players.filter(is_banned=True).update(banned_by_operator=True)
    names = players.order_by("username").values_list("username", flat=True)
    batch = list(names[:_BATCH])
    while batch:
        rows = [
            (usernames.search_key_of(name), *lookalikes.skeletons(name), name) for name in batch
        ]
        with editor.connection.cursor() as cursor:
            cursor.executemany(_FILL, rows)
        batch = list(names.filter(username__gt=batch[-1])[:_BATCH])


class Migration(migrations.Migration):
    dependencies = [("players", "0002_applications_and_names")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
