from datetime import timedelta
from functools import partial
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.utils import timezone
from tqdm import tqdm

from kosynka.arguments import whole_number
from kosynka.ops.cleanup import all_tasks
from kosynka.ops.models import LastCleanup


class Command(BaseCommand):
    help = (
        "Remove old untouched deals, guests who never played, spent rate-limit counters and "
        "expired admin sessions, finish interrupted work, and pack the logs of ended games. "
        "A played game is never removed. Safe while the service runs."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--days",
            type=partial(whole_number, least=0, most=36_500),
            default=30,
            metavar="N",
            help="how old an untouched deal or an idle guest must be (default: %(default)s)",
        )
        parser.add_argument(
            "--batch-size",
            type=partial(whole_number, most=10_000),
            default=200,
            metavar="N",
            help="rows to remove in each transaction (default: %(default)s)",
        )
        parser.add_argument("--dry-run", action="store_true", help="count, but remove nothing")

    def handle(self, *, days: int, batch_size: int, dry_run: bool, **options: Any) -> None:
        for task in all_tasks(timezone.now(), timedelta(days=days)):
            verb, done = ("finish", "Finished") if task.finishes else ("remove", "Removed")
            if dry_run:
                self.stdout.write(f"Would {verb} {task.name}: {task.queryset.count()}")
                continue
            total = 0
            with tqdm(desc=task.name, unit=" rows", delay=2, leave=False, disable=None) as bar:
                for removed in task.run(batch_size):
                    total += removed
                    bar.update(removed)
            if options["verbosity"]:
                self.stdout.write(f"{done} {task.name}: {total}")
        if not dry_run:
            LastCleanup.objects.update_or_create(pk=1, defaults={"finished_at": timezone.now()})
