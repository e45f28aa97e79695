"""`bingohall simulate` plays whole days, and checks the books against a separate tally."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from textwrap import fill
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from core.database.migrating import migrate
from core.database.only_server import only_server
from core.management.base import HallCommand
from core.money import dollars
from demo.management.progress import progress_bar
from demo.practice.founding import refuse_a_real_hall, sample_meant
from demo.robots.cashier import USUAL_PLAYERS
from demo.samples.load import SAMPLES
from demo.simulation import days as simulation
from demo.simulation.comparison import disagreements
from demo.simulation.tally import Tally

MOST_DAYS = 3_660
PLAYERS = (5, 300)  # More would hold every face of the sample perms.
FAULTS_SHOWN = 30


def _between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise ArgumentTypeError(f"give a whole number from {least} to {most}")
        return int(text)

    return number


class Command(HallCommand):
    help = "Play whole days in a practice hall, and check its books against a separate tally."
    migrates_first = False  # A real hall must be refused before anything is migrated.

    def add_arguments(self, parser: ArgumentParser) -> None:
        when = parser.add_mutually_exclusive_group()
        when.add_argument(
            "--last-month", action="store_true", help="play all of last month, in a new hall"
        )
        when.add_argument(
            "--days", type=_between(1, MOST_DAYS), help="how many (default: 1, or 7 for the club)"
        )
        parser.add_argument(
            "--seed", type=int, default=1, help="the same seed plays the same days (default: 1)"
        )
        parser.add_argument(
            "--sample", choices=list(SAMPLES), help="the set-up of a new hall (default: ontario)"
        )
        parser.add_argument(
            "--players",
            type=_between(*PLAYERS),
            default=USUAL_PLAYERS,
            help="in an ordinary session (default: %(default)s)",
        )

    def handle(
        self, *_args: Any, days: int | None, seed: int, players: int, **options: Any
    ) -> None:
        refuse_a_real_hall()
        with only_server():
            migrate()
            sample = options["sample"]
            if options["last_month"]:
                sessions = simulation.prepare_last_month(seed=seed, sample=sample)
            else:
                days = days or sample_meant(sample).days_a_round
                sessions = simulation.prepare(days=days, seed=seed, sample=sample)
            if not sessions:
                raise CommandError("The schedule has no session on those days.")
            with progress_bar(f"Playing {len(sessions)} sessions", len(sessions)) as advance:
                tally = simulation.play(sessions, seed=seed, players=players, progress=advance)
            faults = list(disagreements(tally))
        self._summarise(tally)
        if faults:
            heading = f"The hall and the tally disagree ({len(faults)} in all):"
            raise CommandError("\n  ".join([heading, *faults[:FAULTS_SHOWN]]))
        self.stdout.write("The books, the reports and the audit agree with the tally, to the cent.")

    def _summarise(self, tally: Tally) -> None:
        played = tally.sessions
        totals = {
            "Sales": sum(each.sales.total() for each in played),
            "Prizes": sum(each.prizes.total() for each in played),
            "Pots won": sum(each.board.pots_won.total() for each in played),
        }
        seen = ", ".join(f"{what}: {count:,}" for what, count in tally.seen.most_common())
        lines = [
            f"{len(played)} sessions, {played[0].business_date} to {played[-1].business_date}",
            fill(seen[:1].upper() + seen[1:], width=100),
            *(f"{name:<9}{dollars(cents):>15}" for name, cents in totals.items()),
        ]
        if connection.vendor == "sqlite":
            lines.append(f"The practice hall is in {settings.DATA_DIR}")
        self.stdout.write("\n".join(lines))
