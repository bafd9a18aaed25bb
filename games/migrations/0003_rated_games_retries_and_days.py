from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_rules_rounds_and_worlds"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="ends_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="deal",
            name="number",
            field=models.CharField(blank=True, db_default="", default="", max_length=40),
        ),
        migrations.AddField(
            model_name="game",
            name="awaits_judging",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="cards_up",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="evidence",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="is_merged",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="judged_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="luck",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="progress_length",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="rated",
            field=models.BooleanField(db_default=False, default=False, verbose_name="rated"),
        ),
        migrations.AddField(
            model_name="game",
            name="request_ids",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="game",
            name="step_ms",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="step_score",
            field=models.IntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("awaits_judging", True)),
                fields=["player"],
                name="games_to_judge",
            ),
        ),
    ]
