"""This command prints one face of a perm."""

from argparse import ArgumentParser
from typing import Any

from core.management.base import HallCommand
from games.rules.faces import face_rows
from games.selectors.paper import get_face, perm_named


class Command(HallCommand):
    help = "Print one face as five rows of five."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the perm's name")
        parser.add_argument("number", type=int, help="the face number")

    def handle(self, *args: Any, **options: Any) -> None:
        for row in face_rows(get_face(perm_named(options["name"]), options["number"])):
            self.stdout.write(" ".join(row))
