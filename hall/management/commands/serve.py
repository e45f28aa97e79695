from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.db import connection

from hall import serving
from hall.commands import HallCommand
from hall.migrating import migrate
from hall.selectors.hall import is_practice
from hall.services.setup import setup_code


class Command(HallCommand):
    help = "Run the hall: tills, caller, monitors and back office."
    migrates_first = False  # Not before it is known to be the only server.

    def add_arguments(self, parser: ArgumentParser) -> None:
        serving.add_address_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with serving.listening(host, port) as listener:
            migrate()
            welcome = self._welcome(listener)
            serving.serve(listener, lambda: self._say(welcome))

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()

    def _welcome(self, listener: serving.Listener) -> str:
        lines = [f"Bingo Hall is running at {listener.url}"]
        if settings.HTTPS:
            lines.append("That address is for the HTTPS proxy. In a browser, use the proxy's own.")
        elif listener.network_url:
            lines.append(f"On the hall's network:   {listener.network_url}")
        elif listener.on_this_pc_only:
            lines.append("Only this PC can reach it. For tills and monitors, add --host 0.0.0.0")
        if connection.vendor == "sqlite":
            lines.append(f"Its data is in {settings.DATA_DIR}")
        if is_practice():
            lines.append("This is a PRACTICE hall. A real one needs a data folder of its own.")
        elif code := setup_code():
            lines += [
                "",
                "This hall is new. Open that address to set it up.",
                f"Set-up code: {code}",
            ]
        return "\n".join([*lines, "", "Press Ctrl+C to stop."])
