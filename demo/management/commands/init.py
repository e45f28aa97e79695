"""`bingohall init` loads a sample set-up into a real hall."""

from argparse import ArgumentParser
from typing import Any

from core.management.base import HallCommand
from demo.samples.load import SAMPLES, load_sample
from hall.details.selectors.hall import the_hall


class Command(HallCommand):
    help = "Load a sample hall: its prices, programs, pots and perms."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--sample", choices=list(SAMPLES), required=True)

    def handle(self, *_args: Any, sample: str, **_options: Any) -> None:
        load_sample(actor=None, sample=sample)
        self.stdout.write(
            f"Loaded {the_hall().name}. Its programs are illustrative. "
            "Start it with `bingohall serve`."
        )
