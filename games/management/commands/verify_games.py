from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.models import Game
from games.services.verification import verify_games


class Command(BaseCommand):
    help = (
        "Replay every game's log against its stored board, counters and status. "
        "Exits with 1 if any differs. Changes nothing, and is safe while people play."
    )

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        quiet = None if verbosity else True  # None: a bar only on a terminal
        checked = wrong = 0
        bar = tqdm(verify_games(), desc="Games", total=Game.objects.count(), disable=quiet)
        for game_id, mismatch in bar:
            checked += 1
            if mismatch:
                wrong += 1
                with tqdm.external_write_mode():
                    self.stdout.write(f"Game {game_id}: {mismatch}.")
        summary = f"Games: {checked:,} checked, {wrong:,} mismatched."
        if wrong:
            raise CommandError(summary)
        if verbosity:
            self.stdout.write(summary)
