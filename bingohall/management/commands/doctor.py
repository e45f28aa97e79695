"""This command checks the PC and the hall's data."""

import textwrap
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from bingohall.doctor.checkup import from_outside
from bingohall.doctor.findings import Finding
from bingohall.server import serving
from bingohall.server.last_start import Start, last_start

MARGIN = 22


def _start(port: int | None) -> Start:
    last = last_start()
    if last and port in (None, last.http_port):
        return last
    port = port or serving.DEFAULT_PORT
    return Start(host=serving.DEFAULT_HOST, http_port=port, https_port=serving.https_port_for(port))


def _lines(finding: Finding) -> list[str]:
    lines = [
        line
        for text in (finding.detail, finding.mend and f"To mend: {finding.mend}")
        for line in textwrap.wrap(text, 79 - MARGIN, break_long_words=False, break_on_hyphens=False)
    ]
    heading = f"{finding.verdict:9}{finding.subject}"
    return [f"{'' if row else heading:{MARGIN}}{line}" for row, line in enumerate(lines)]


class Command(BaseCommand):
    help = "Check the clock, disks, backups, certificate, ports and SQLite. It changes nothing."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--port",
            type=serving.port_number,
            help="the port to check (default: the one that the hall last used, or 8000)",
        )

    def handle(self, *args: Any, port: int | None, **options: Any) -> None:
        findings = from_outside(_start(port))
        self.stdout.write("\n".join(line for each in findings for line in _lines(each)))
        if faults := [each.subject for each in findings if each.state == "bad"]:
            self.stdout.flush()
            raise CommandError(f"Faults to mend: {', '.join(faults)}.")
        self.stdout.write("\nNo faults.")
