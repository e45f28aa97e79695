"""This command shows the recovery key."""

from typing import Any

from core.management.base import HallCommand
from hall.backups.services.sealing import show_key
from hall.details.selectors.hall import the_hall


class Command(HallCommand):
    help = "Show the recovery key, which opens the personal details in this hall's backups."

    def handle(self, *_args: Any, **_options: Any) -> None:
        hall = the_hall()
        key = show_key(actor=None)
        self.stdout.write(key.printed)
        self.stdout.write(
            f"That is key {key.number} of {hall.name}. Keep it apart from the backups."
        )
