"""This command prints a pattern's exact odds."""

from argparse import ArgumentParser
from difflib import get_close_matches
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from core.searching import letters_of
from games.models.paper import Pattern
from games.pattern_library import LIBRARY
from games.rules.odds import BALLS, as_decimal, chance_within, one_in
from games.rules.patterns import Drawing, ways


class Command(BaseCommand):
    help = "Print the exact chance that one face has a pattern within so many calls."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("pattern", nargs="+", help="a library pattern, or one of the hall's")
        parser.add_argument("--calls", type=int, required=True)
        parser.add_argument("--dual", action="store_true", help="on a Dual Dab face")

    def handle(self, *args: Any, **options: Any) -> None:
        calls, dual = options["calls"], options["dual"]
        if not 0 <= calls <= BALLS:
            raise CommandError(f"The number of calls is from 0 to {BALLS}.")
        name, drawing = _pattern(" ".join(options["pattern"]))
        chance = chance_within(ways(drawing), calls, dual=dual)
        self.stdout.write(
            f"{name} within {calls} calls on one {'Dual Dab face' if dual else 'face'} "
            f"({one_in(chance)}): {as_decimal(chance)}"
        )


def _pattern(asked: str) -> tuple[str, Drawing]:
    drawings = dict(LIBRARY)
    # The library's patterns work before a hall is set up, when this table does not exist.
    if Pattern._meta.db_table in connection.introspection.table_names():
        for own in Pattern.objects.filter(group=""):
            drawings[own.name] = Drawing.model_validate(own.drawing)
    names = {letters_of(name): name for name in drawings}
    name = asked if asked in drawings else names.get(letters_of(asked))
    if name is None:
        near = " or ".join(f"“{names[key]}”" for key in get_close_matches(letters_of(asked), names))
        advice = f"Did you mean {near}?" if near else "The Patterns page lists them all."
        raise CommandError(f"There is no pattern “{asked}”. {advice}")
    return name, drawings[name]
