from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.contests.cleanup import delete_contest
from games.models import Game
from kosynka.players.deletion import delete_application, delete_player
from kosynka.players.models import Player
from stats.demo import roster
from stats.demo.schedule import fill

_RANGES = {"players": range(3, 1001), "days": range(1, 366)}


class Command(BaseCommand):
    help = "Fill an empty database with demo players and their games over the past weeks."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, default=18, help="3 to 1000; 18 by default")
        parser.add_argument("--days", type=int, default=30, help="1 to 365; 30 by default")
        parser.add_argument("--force", action="store_true", help="even beside real players")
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
        from games.solver.loading import load  # imported late, because Numba loads slowly

        if roster.demo_players().exists() or roster.demo_applications().exists():
            raise CommandError("The demo is here already. `kosynka demo --remove` takes it away.")
        if roster.has_real_players() and not options["force"]:
            raise CommandError(
                "This database has real players, so nothing was added. Point KOSYNKA_DATA_DIR "
                "or DATABASE_URL at an empty one, or add the demo beside them with --force."
            )
        count = options["players"]
        if taken := Player.objects.filter(username_key__in=roster.names(count)).first():
            raise CommandError(f"The demo needs the name {taken}, which a player has.")
        load(lambda: None if quiet else self.stdout.write("Compiling the solver, once…"))
        total = count + len(roster.EXTERNAL_NAMES)
        list(tqdm(fill(count, options["days"]), "Players", total, disable=quiet or None))
        games = Game.objects.filter(player__is_demo=True).count()
        return (
            f"Added {count:,} demo players, {games:,} games, an application and contests.\n"
            "To see them: `kosynka createsuperuser`, `kosynka serve`, and open /admin/."
        )

    def _remove(self) -> str:
        for contest in roster.demo_contests():
            delete_contest(contest)
        players = list(roster.demo_players())
        for player in players:
            delete_player(player)
        report = f"Demo players removed: {sum(not each.application_id for each in players):,}."
        for application in roster.demo_applications():
            delete_application(application)
            report += f"\nThe application “{application}” is removed, with its own players."
        if left := ", ".join(map(str, roster.possible_leftovers())):
            report += f"\nLeft alone, as operators or possibly real players: {left}."
        return report
