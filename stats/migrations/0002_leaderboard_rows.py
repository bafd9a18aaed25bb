from datetime import date
from typing import Any
from uuid import UUID

import django.db.models.deletion
from django.conf import settings
from django.core.management.color import no_style
from django.db import migrations, models

PUBLIC_WORLD = UUID(int=0)


def store_leaderboards(apps: Any, editor: Any) -> None:
    """A released key becomes its row's id, so that no standing is rewritten.

    The key is the start as YYYYMMDD, then one digit each for period, draw, clean and metric.
    """
    stored = apps.get_model("stats", "StoredLeaderboard")
    alias, rows = editor.connection.alias, []
    standings = apps.get_model("stats", "Standing").objects.using(alias)
    for key in standings.values_list("board", flat=True).distinct():
        day, rest = divmod(key, 10_000)
        period, draw, clean, metric = map(int, f"{rest:04}")
        rows.append(
            stored(
                id=key,
                world=PUBLIC_WORLD,
                start=date(day // 10_000, day // 100 % 100, day % 100) if day else date.min,
                period=("all", "month", "week", "day", "daily")[period],
                draw=draw,
                passes=0,
                metric=("wins", "time", "moves")[metric],
                is_clean=bool(clean),
            )
        )
    stored.objects.using(alias).bulk_create(rows, batch_size=1000)
    for statement in editor.connection.ops.sequence_reset_sql(no_style(), [stored]):
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [
        ("stats", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredLeaderboard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("world", models.UUIDField()),
                ("start", models.DateField()),
                ("period", models.CharField(max_length=8)),
                ("draw", models.PositiveSmallIntegerField()),
                ("passes", models.PositiveSmallIntegerField()),
                ("metric", models.CharField(max_length=16)),
                ("is_clean", models.BooleanField()),
            ],
            options={
                "db_table": "stats_leaderboard",
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("world", "start", "period", "draw", "passes", "metric", "is_clean"),
                        name="one_row_for_a_leaderboard",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Recount",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("claim", models.UUIDField()),
            ],
            options={"default_permissions": ()},
        ),
        migrations.RemoveConstraint("totals", "one_totals_row"),
        migrations.AddField(
            "totals", "passes", models.PositiveSmallIntegerField(db_default=0, default=0)
        ),
        migrations.AddField("totals", "best_score", models.IntegerField(null=True)),
        migrations.AddField("totals", "bank", models.BigIntegerField(null=True)),
        migrations.AddField("totals", "last_ended_at", models.DateTimeField(null=True)),
        migrations.AddConstraint(
            "totals",
            models.UniqueConstraint(fields=("player", "draw", "passes"), name="one_row_for_a_mode"),
        ),
        # Django cannot change a composite key, so the day counts move to a new table.
        migrations.CreateModel(
            name="NewDayCount",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "day",
                        "world",
                        "draw",
                        "measure",
                        "bucket",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("day", models.DateField()),
                ("world", models.UUIDField()),
                ("draw", models.SmallIntegerField()),
                (
                    "measure",
                    models.SmallIntegerField(
                        choices=[(0, "Unfinished"), (1, "Time"), (2, "Moves")]
                    ),
                ),
                ("bucket", models.SmallIntegerField()),
                ("games", models.IntegerField()),
            ],
        ),
        migrations.RunSQL(
            "INSERT INTO stats_newdaycount (day, world, draw, measure, bucket, games)"
            f" SELECT day, '{PUBLIC_WORLD.hex}', draw, measure, bucket, games FROM stats_daycount"
        ),
        migrations.DeleteModel("DayCount"),
        migrations.RenameModel("NewDayCount", "DayCount"),
        migrations.RunPython(store_leaderboards),
    ]
