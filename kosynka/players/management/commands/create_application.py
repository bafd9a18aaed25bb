from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser

from kosynka.players.applications.services import create_application


class Command(BaseCommand):
    help = (
        "Make an application: a portal, a bot or a back end with players of its own. Prints its "
        "key, alone, on standard output. The key cannot be shown again."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="what the admin panel calls it")
        parser.add_argument(
            "--origin",
            action="append",
            default=[],
            metavar="URL",
            help="a site that may frame the game, such as https://example.org; may be repeated",
        )
        parser.add_argument(
            "--time-zone",
            default="UTC",
            metavar="ZONE",
            help="where its days turn at midnight, such as Europe/Moscow (default: %(default)s)",
        )

    def handle(
        self, *, name: str, origin: list[str], time_zone: str, verbosity: int, **options: Any
    ) -> None:
        try:
            application, key = create_application(name, origin, time_zone=time_zone)
        except ValidationError as error:
            faults = [f"{field}: {' '.join(texts)}" for field, texts in error.message_dict.items()]
            raise CommandError(" ".join(faults)) from None
        if verbosity:
            self.stderr.write(f"Made application {application.id}. Its key is shown only now.", str)
        self.stdout.write(key)
