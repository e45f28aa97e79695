from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from hall.commands import HallCommand
from planning.services.setup_file import import_setup
from planning.setup_file.contents import MAX_BYTES


class Command(HallCommand):
    help = "Replace the hall's set-up with an exported file's, whole or not at all."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *_args: Any, file: Path, **_options: Any) -> None:
        try:
            with file.open("rb") as opened:
                content = opened.read(MAX_BYTES + 1)
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from error
        imported = import_setup(actor=None, content=content)
        self.stdout.write(f"Imported the set-up of {imported.hall}: {imported.summary}.")
        for message in imported.to_do:
            self.stdout.write(message)
