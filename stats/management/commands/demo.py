from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.models import Game
from kosynka.players.services import delete_player
from stats.demo.roster import demo_players, real_players
from stats.demo.schedule import fill

_RANGES = {"players": range(3, 1001), "days": range(1, 366)}


class Command(BaseCommand):
    help = "Fill an empty database with demo players and their games over the past weeks."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, default=18, help="3 to 1000; 18 by default")
        parser.add_argument("--days", type=int, default=30, help="1 to 365; 30 by default")
        parser.add_argument(
            "--remove", action="store_true", help="delete the demo players and their games instead"
        )

    def handle(self, *args: Any, remove: bool, verbosity: int, **options: Any) -> None:
        for name, allowed in _RANGES.items():
            if options[name] not in allowed:
                raise CommandError(f"--{name} must be from {allowed[0]} to {allowed[-1]}.")
        call_command("migrate", interactive=False, verbosity=0)
        report = self._remove() if remove else self._fill(options, quiet=not verbosity)
        if verbosity:
            self.stdout.write(report)

    def _fill(self, options: dict[str, Any], quiet: bool) -> str:
        from games.solver.loading import load  # late: Numba is heavy

        if real_players().exists():
            raise CommandError(
                "This database has real players, so nothing was added. "
                "Point KOSYNKA_DATA_DIR or DATABASE_URL at an empty one."
            )
        if demo_players().exists():
            raise CommandError("The demo is here already. `kosynka demo --remove` takes it away.")
        load(lambda: None if quiet else self.stdout.write("Compiling the solver, once…"))
        count = options["players"]
        names = list(tqdm(fill(count, options["days"]), "Players", count, disable=quiet or None))
        games = Game.objects.filter(player__in=demo_players()).count()
        return (
            f"Added {len(names):,} demo players and {games:,} games.\n"
            "To see them: `kosynka createsuperuser`, `kosynka serve`, and open /admin/."
        )

    def _remove(self) -> str:
        players = list(demo_players())
        for player in players:
            delete_player(player)
        return f"Demo players removed: {len(players):,}."
