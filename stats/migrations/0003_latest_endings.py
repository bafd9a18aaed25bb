from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("stats", "0002_leaderboard_rows"), ("games", "0001_initial")]

    operations = [
        migrations.RunSQL(
            """
            UPDATE stats_totals SET last_ended_at = (
                SELECT MAX(ended_at) FROM games_game
                WHERE games_game.player_id = stats_totals.player_id AND started_at IS NOT NULL
                    AND stats_totals.draw IN (0, games_game.draw)
            )"""
        )
    ]
