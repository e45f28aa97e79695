"""This command lets a locked-out manager back in."""

import sys
from getpass import getpass
from typing import Any

from django.core.management import CommandError, CommandParser

from core.management.base import HallCommand
from hall.staff.roles import MANAGER
from hall.staff.selectors import people, people_who_hold
from hall.staff.services.staff import recover_manager
from hall.staff.shapes import check_new_password


class Command(HallCommand):
    help = "Let a locked-out manager back in: ask for a new password, unlock and reactivate them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", help="they are made a manager if they are not one")

    def handle(self, *_args: Any, username: str, **_options: Any) -> None:
        if not people().filter(username=username.lower()).exists():
            managers = ", ".join(each.username for each in people_who_hold(MANAGER)) or "none"
            raise CommandError(f"Nobody has the username {username}. Managers: {managers}.")
        try:
            password = check_new_password(_ask_for_password().strip())
        except ValueError as error:
            raise CommandError(str(error)) from error
        staff = recover_manager(username=username, password=password)
        self.stdout.write(f"{staff.name} can now sign in as a manager with the new password.")


def _ask_for_password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline()
    password = getpass("New password: ")
    if password != getpass("The same again: "):
        raise ValueError("The two passwords differ. Nothing was changed.")
    return password
