from typing import Any

from django.core.management.base import BaseCommand
from tqdm import tqdm

from kosynka.players.models import Player
from stats.days import rebuild_days
from stats.rebuilding import rebuild_players, rebuild_tally, stored_boards


class Command(BaseCommand):
    help = "Remake all statistics and leaderboards from the games. Safe while people play."

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        quiet = None if verbosity else True  # None: a bar only on a terminal
        players = corrected = 0
        with tqdm(desc="Players", total=Player.objects.count(), disable=quiet) as bar:
            for checked, wrong in rebuild_players():
                players, corrected = players + checked, corrected + wrong
                bar.update(checked)
        boards = stored_boards()
        mended = sum(map(rebuild_tally, tqdm(boards, desc="Leaderboards", disable=quiet)))
        days = sum(tqdm(rebuild_days(), desc="Days", disable=quiet))
        if verbosity:
            self.stdout.write(f"Players: {players:,} checked, {corrected:,} corrected.")
            self.stdout.write(
                f"Leaderboard tallies: {len(boards):,} checked, {mended:,} corrected."
            )
            self.stdout.write(f"Days on the dashboard: {days:,} corrected.")
