"""This command imports a supplier's perm file."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import Progress

from core.management.base import HallCommand
from core.management.files import read_up_to
from core.words import counted
from games.perms.rows import MAX_FILE_BYTES
from games.services.perms import import_perm, read_file


class Command(HallCommand):
    help = "Import a supplier's perm from a text file or an Excel workbook, in any known layout."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--name", required=True, help="what the hall calls this perm")

    def handle(self, *args: Any, **options: Any) -> None:
        content = read_up_to(options["file"], MAX_FILE_BYTES)
        console = Console(stderr=True)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Reading faces", total=None)

            def report(done: int, total: int) -> None:
                bar.update(task, completed=done, total=total or None)
                if not console.is_terminal:
                    of_all = f" of {total:,}" if total else ""
                    self.stderr.write(f"Read {done:,} lines{of_all}", str)

            read = read_file(content, report)
        perm = import_perm(actor=None, name=options["name"], content=content)
        kind = "Dual Dab face" if perm.dual else "face"
        self.stdout.write(
            f"Imported {counted(perm.face_count, kind)}, numbered "
            f"{perm.first_number} to {perm.last_number}, as “{perm.name}”.\n"
            f"Checksum {perm.checksum}"
        )
        for warning in read.warnings():
            self.stderr.write(warning, self.style.WARNING)
