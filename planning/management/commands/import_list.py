"""This command imports a list from a spreadsheet."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from core.errors import Refusal
from core.management.base import HallCommand
from core.management.files import read_up_to
from core.sheets.dates import ORDERS
from core.sheets.reader import MAX_LIST_BYTES
from planning.lists.registry import LIST_KINDS
from planning.lists.services import import_list


class Command(HallCommand):
    help = "Import staff, the door list, products, ticket types or a bank statement."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=list(LIST_KINDS))
        parser.add_argument("file", type=Path, help="a CSV file or a workbook")
        parser.add_argument(
            "--date-order", choices=list(ORDERS), help="how to read a date such as 01/02/2027"
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="list what would change, and change nothing"
        )

    def handle(self, *_args: Any, kind: str, file: Path, dry_run: bool, **options: Any) -> None:
        content = read_up_to(file, MAX_LIST_BYTES)
        try:
            result = import_list(
                actor=None,
                kind=LIST_KINDS[kind],
                content=content,
                date_order=options["date_order"],
                dry_run=dry_run,
            )
        except Refusal as refusal:
            choices = refusal.details.get("choices", {})
            flags = [f"  --date-order {order}  {words}" for order, words in choices.items()]
            raise CommandError("\n".join([refusal.message, *flags])) from refusal
        for row in result.rows:
            self._say(f"{row.outcome:9}  {' | '.join(row.cells)}  {row.remark}".rstrip())
        if result.passed_over:
            self._say(f"Columns passed over: {', '.join(result.passed_over)}.")
        for caution in result.cautions:
            self._say(caution.replace("→", "to"))
        self._say(f"{result.summary} Nothing was changed." if dry_run else result.summary)

    def _say(self, text: str) -> None:
        """Write a line, even where the terminal's alphabet lacks a letter of somebody's name."""
        alphabet = sys.stdout.encoding or "utf-8"
        self.stdout.write(text.encode(alphabet, "replace").decode(alphabet))
