from typing import Any

from django.core.management.base import BaseCommand
from django.utils import timezone
from tqdm import tqdm

from games.models import Game
from games.services.ending import overdue_games, settle
from games.services.judging import judge_due
from kosynka.players.models import Player
from stats.day_counts import rebuild_days
from stats.recount import rebuild_players
from stats.tally import rebuild_tally, stored_leaderboards


class Command(BaseCommand):
    help = "Recount all statistics and leaderboards from the games. Safe while people play."

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        quiet = None if verbosity else True  # with None, tqdm shows a bar only on a terminal
        settle(overdue_games(timezone.now()))
        judge_due(Game.objects.all())
        players = corrected = 0
        for wrong in tqdm(rebuild_players(), "Players", Player.objects.count(), disable=quiet):
            players, corrected = players + 1, corrected + wrong
        leaderboards = stored_leaderboards()
        repaired = sum(map(rebuild_tally, tqdm(leaderboards, desc="Leaderboards", disable=quiet)))
        days = sum(tqdm(rebuild_days(), desc="Days", disable=quiet))
        if verbosity:
            self.stdout.write(f"Players: {players:,} checked, {corrected:,} corrected.")
            self.stdout.write(
                f"Leaderboard tallies: {len(leaderboards):,} checked, {repaired:,} corrected."
            )
            self.stdout.write(f"Days on the dashboard: {days:,} corrected.")
