"""This module finds the names and addresses that are the hall's own."""

import asyncio
import re
import socket
import time
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.db import Error as DatabaseFailure
from django.db import connection
from django.http.request import validate_host

from core.network.addresses import own_addresses
from hall.details.selectors.hall import hall_if_set_up
from hall.web.network_name import network_name

LOOPBACK = ("localhost", "127.0.0.1", "::1")
# What a router or the network itself puts after a PC's name. No web site can own one.
LOCAL_DOMAINS = ("local", "lan", "home", "home.arpa", "internal")
FRESH_SECONDS = 2

_DNS_NAME = re.compile(r"[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63})*")


def is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def name_in(host: str) -> str:
    """Return the name or address in a Host header or a URL, or "" if it holds none."""
    try:
        return (urlsplit(host if "://" in host else f"//{host}").hostname or "").rstrip(".")
    except ValueError:
        return ""


def as_host(name: str) -> str:
    return f"[{name}]" if ":" in name else name


def names_are_listed() -> bool:
    return "*" not in settings.ALLOWED_HOSTS


def _of_this_pc(listens_on: str) -> list[str]:
    found = map(ip_address, own_addresses())
    bound = ip_address(listens_on)
    addresses = [str(each) for each in found if each.version == bound.version]
    full_name = socket.gethostname().lower()
    name = full_name.partition(".")[0]
    local_names = [f"{name}.{domain}" for domain in LOCAL_DOMAINS]
    return [*(addresses if bound.is_unspecified else [listens_on]), name, full_name, *local_names]


class OwnNames:
    """These are the names that the server answers to. They can change while it runs."""

    def __init__(self, listens_on: str) -> None:
        self._listens_on = listens_on
        self._announced = "" if listens_on in LOOPBACK else network_name()
        self._for_devices = ""
        self._looked_at = float("-inf")
        self._looking = asyncio.Lock()
        self.names: list[str] = []
        self._look()

    def _look(self) -> None:
        with suppress(DatabaseFailure):  # Monitors keep their address while the database is down.
            hall = hall_if_set_up()
            self._for_devices = name_in(hall.rules.device_address) if hall else ""
        connection.close()
        names = [name_in(host.lstrip(".")) for host in settings.ALLOWED_HOSTS]
        if not names_are_listed():
            # No station can reach a container by the container's own name or address.
            found = [] if settings.IN_CONTAINER else _of_this_pc(self._listens_on)
            names = [*found, self._announced, self._for_devices, *names]
        usable = [name for name in names if is_address(name) or _DNS_NAME.fullmatch(name)]
        self.names = list(dict.fromkeys([*usable, *LOOPBACK]))
        self._looked_at = time.monotonic()

    async def has(self, name: str) -> bool:
        """Say whether a name is the hall's.

        An unknown one may be new, so the names are looked up again, though not for every request.
        """
        if name not in self.names:
            async with self._looking:
                if time.monotonic() - self._looked_at > FRESH_SECONDS:
                    await asyncio.to_thread(self._look)
        return name in self.names

    async def admit(self, name: str) -> bool:
        listed = [host for host in settings.ALLOWED_HOSTS if host != "*"]
        if settings.ANY_HOST or validate_host(as_host(name), listed):
            return True
        return not names_are_listed() and await self.has(name)
