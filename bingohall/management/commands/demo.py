"""This command runs a practice hall."""

from argparse import ArgumentParser
from time import process_time
from typing import Any

from django.conf import settings

from bingohall.server import serving
from core.management.base import HallCommand
from demo.management.progress import progress_bar
from demo.practice.founding import erase_practice_hall, refuse_a_real_hall
from demo.practice.opening import get_ready
from demo.samples.load import SAMPLES
from hall.staff.credentials import PRACTICE_PIN

# A till that is left on the real hall's address must never find the practice hall there.
PRACTICE_PORT = 8001


class Command(HallCommand):
    help = "Run a practice hall, with a robot crowd, in which to learn any job."
    migrates_first = False  # Not before it is known to be a practice hall.

    def add_arguments(self, parser: ArgumentParser) -> None:
        serving.add_address_arguments(parser)
        parser.set_defaults(port=PRACTICE_PORT)
        parser.add_argument(
            "--sample", choices=list(SAMPLES), help="the rules of a new hall (default: ontario)"
        )
        parser.add_argument(
            "--fresh", action="store_true", help="erase the practice hall and start a new one"
        )

    def handle(self, *_args: Any, host: str, port: int, **options: Any) -> None:
        refuse_a_real_hall()
        with serving.listening(host, port) as listener:
            with progress_bar("Getting the practice hall ready") as advance:
                if options["fresh"]:
                    erase_practice_hall()
                get_ready(options["sample"], advance, seconds_spent=process_time())
            serving.serve(listener, lambda: self._welcome(listener))

    def _welcome(self, listener: serving.Listener) -> None:
        lines = [
            f"The PRACTICE hall is running at {listener.url}",
            f"Watch the game at               {listener.url}monitor/",
        ]
        if listener.network_url:
            lines.append(f"On the hall's network:          {listener.network_url}")
        if listener.named_url:
            lines.append(f"By name:                        {listener.named_url}")
        lines += [
            f"Every PIN is {PRACTICE_PIN}. Its data is in {settings.DATA_DIR}",
            "",
            "Press Ctrl+C to stop.",
        ]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
