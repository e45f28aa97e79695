"""This command runs the hall's server."""

from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.db import connection

from bingohall.https.authority import authority_for
from bingohall.server import serving
from bingohall.server.welcome import framed
from core.database.migrating import migrate
from core.management.base import HallCommand
from core.network import addresses
from hall.backups.services.backups import require_no_broken_restore
from hall.details.selectors.hall import is_practice
from hall.details.services.setup import setup_code
from hall.web.arrival import Site
from hall.web.names import LOOPBACK


def _for_stations(site: Site, announced: str) -> list[str]:
    names = [name for name in site.own.names if name not in LOOPBACK]
    if not names:
        return ["For other machines, put this PC's address in BINGOHALL_ALLOWED_HOSTS."]
    name = addresses.lan_address() if addresses.lan_address() in names else names[0]
    lines = [
        f"On the hall's network:   {site.http_url(name)}/",
        f"Staff are led on to      {site.https_url(name)}/",
    ]
    # The name and the address have different authorities if one came after the other.
    found = [authority_for(each, site.own.names) for each in (name, announced) if each in names]
    for authority in {each.title: each for each in found}.values():
        lines += [
            f"A new station checks the fingerprint of {authority.title}:",
            f"  SHA-256  {authority.sha256}",
            f"  SHA-1    {authority.sha1}",
        ]
    return lines


class Command(HallCommand):
    help = "Run the hall: tills, caller, monitors and back office."
    migrates_first = False  # Not before it is known to be the only server.

    def add_arguments(self, parser: ArgumentParser) -> None:
        serving.add_address_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with serving.listening(host, port) as listener:
            migrate()
            require_no_broken_restore()
            guarding = serving.guarding(listener, any_port=port == 0)
            with nullcontext() if is_practice() else guarding as guard:
                welcome = self._welcome(listener, guard.site if guard else None)
                serving.serve(listener, lambda: self._say(welcome), guard)

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()

    def _welcome(self, listener: serving.Listener, site: Site | None) -> str:
        lines = []
        if listener.named_url:
            lines.append(f"By name, at any address: {listener.named_url}")
        if settings.HTTPS:
            lines.append("That address is for the HTTPS proxy. In a browser, use the proxy's own.")
        elif site and site.https_port:
            lines += _for_stations(site, listener.name)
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
        return framed(listener.url, lines)
