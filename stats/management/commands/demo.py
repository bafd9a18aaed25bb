from typing import Any

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db.models import Q
from tqdm import tqdm

from games.contests.cleanup import delete_contest
from games.contests.models import Contest
from games.models import Game
from kosynka.players.deletion import delete_application, delete_player
from kosynka.players.models import Application, Player
from stats.demo import EXTERNAL_NAMES, fill, usernames

_RANGES = {"players": range(3, 1001), "days": range(1, 366)}
# Whoever tries the service out leaves a guest in each browser that opens the game.
_MOST_TRIAL_GUESTS = 10

_HAS_DEMO_NAME = Q(username__startswith="demo-") | Q(username__startswith="демо-")
# The first release did not set `is_demo`. Its demo players are known by their names and by having
# no password, which is impossible for an account made through the API.
_UNMARKED = _HAS_DEMO_NAME & Q(is_guest=False, password__startswith=UNUSABLE_PASSWORD_PREFIX)
_DEMO = Q(is_demo=True) | _UNMARKED
_REMOVABLE = _DEMO & Q(is_staff=False)  # a demo player may have been made an operator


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

        if Player.objects.filter(_REMOVABLE).exists() or Application.objects.filter(is_demo=True):
            raise CommandError("The demo is here already. `kosynka demo --remove` takes it away.")
        if _has_real_players() and not options["force"]:
            raise CommandError(
                "This database has real players, so nothing was added. Point KOSYNKA_DATA_DIR "
                "or DATABASE_URL at an empty one, or add the demo beside them with --force."
            )
        count = options["players"]
        if taken := Player.objects.filter(username_key__in=usernames(count)).first():
            raise CommandError(f"The demo needs the name {taken}, which a player has.")
        load(lambda: None if quiet else self.stdout.write("Compiling the solver, once…"))
        total = count + len(EXTERNAL_NAMES)
        list(tqdm(fill(count, options["days"]), "Players", total, disable=quiet or None))
        games = Game.objects.filter(player__is_demo=True).count()
        return (
            f"Added {count:,} demo players, {games:,} games, an application and contests.\n"
            "To see them: `kosynka createsuperuser`, `kosynka serve`, and open /admin/."
        )

    def _remove(self) -> str:
        # The application's own contests are deleted with it.
        for contest in Contest.objects.filter(organiser__is_demo=True, application=None):
            delete_contest(contest)
        players = list(Player.objects.filter(_REMOVABLE))
        for player in players:
            delete_player(player)
        report = f"Demo players removed: {sum(not each.application_id for each in players):,}."
        for application in Application.objects.filter(is_demo=True):
            delete_application(application)
            report += f"\nThe application “{application}” is removed, with its own players."
        lookalikes = Player.objects.filter(_HAS_DEMO_NAME | Q(is_demo=True)).order_by("username")
        if left := ", ".join(map(str, lookalikes)):
            report += f"\nLeft alone, as operators or possibly real players: {left}."
        return report


def _has_real_players() -> bool:
    """Operators do not count, so `createsuperuser` may come first; nor do a few guests."""
    others = Player.objects.exclude(_DEMO).exclude(is_staff=True).exclude(application__is_demo=True)
    named = others.exclude(is_guest=True, username__startswith="guest-")
    return named.exists() or others[_MOST_TRIAL_GUESTS:].exists()
