"""This command replaces the set-up with a file's."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from core.management.base import HallCommand
from core.management.files import read_up_to
from planning.services.setup_file import import_setup
from planning.setup_file.contents import MAX_BYTES


class Command(HallCommand):
    help = "Replace the hall's set-up with an exported file's, whole or not at all."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--dry-run", action="store_true", help="list what would change, and change nothing"
        )

    def handle(self, *_args: Any, file: Path, dry_run: bool, **_options: Any) -> None:
        content = read_up_to(file, MAX_BYTES)
        imported = import_setup(actor=None, content=content, dry_run=dry_run)
        done = "Nothing was changed. This would import" if dry_run else "Imported"
        self.stdout.write(f"{done} the set-up of {imported.hall}: {imported.summary}.")
        for message in (*imported.changes, *imported.to_do):
            # Output that Windows sends to a file has no arrow in its alphabet.
            self.stdout.write(message.replace("→", "to"))
