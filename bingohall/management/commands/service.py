"""This command installs the hall as a service of systemd."""

from argparse import ArgumentParser
from ipaddress import IPv4Address
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from bingohall.server import serving
from bingohall.systemd import service
from core.management.base import HallCommand


class Command(HallCommand):
    help = "On Linux, install the service that starts the hall at boot; remove it; show its status."
    migrates_first = False
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["install", "remove", "status"])
        parser.add_argument(
            "--host",
            type=IPv4Address,
            default="0.0.0.0",
            help="the address to listen on (default: all, which lets in the hall's network)",
        )
        parser.add_argument(
            "--port",
            type=serving.port_number,
            default=serving.DEFAULT_PORT,
            help="the port to listen on (default: %(default)s)",
        )
        place = parser.add_mutually_exclusive_group()
        place.add_argument(
            "--second-disk",
            type=Path,
            metavar="FOLDER",
            help="where a second disk is mounted; the service is given a folder on it",
        )
        place.add_argument(
            "--root",
            type=Path,
            metavar="FOLDER",
            help="work on the system whose files are in this folder, and start nothing",
        )

    def handle(self, *args: Any, action: str, root: Path | None, **options: Any) -> str:
        host, port = str(options["host"]), options["port"]
        if port == 0:
            raise CommandError("A service needs a fixed --port, so that stations can find it.")
        if root and not root.is_dir():
            raise CommandError(f"{root} is not a folder.")
        try:
            if action == "install" and not root:
                return service.this_pc().install(host, port, options["second_disk"])
            system = service.Image(root.resolve()) if root else service.this_pc()
            if action == "install":
                return system.install(host, port)
            return system.remove() if action == "remove" else system.status()
        except OSError as error:
            raise CommandError(f"{error.filename} cannot be used: {error.strerror}.") from error
