"""This command writes the set-up to a file."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from core.management import files
from core.management.base import HallCommand
from planning.services.setup_file import export_setup


class Command(HallCommand):
    help = "Write the hall's whole set-up to one file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, nargs="?", help="standard output if left out")

    def handle(self, *_args: Any, file: Path | None, **_options: Any) -> None:
        content = export_setup()
        if file is None:
            self.stdout.write(content.decode())
            return
        files.write(file, content)
        self.stdout.write(f"Wrote the set-up to {file}.")
