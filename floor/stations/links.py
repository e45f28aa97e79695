"""This module works out the address at which each station reaches the hall."""

from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from core.network import addresses
from hall.details.models import Hall
from hall.web import network_name
from hall.web.arrival import arrival
from sales.printing.account import no_device_can_reach, play_address

STATIONS = (
    ("Till", "/till"),
    ("Caller", "/console"),
    ("Payouts", "/payouts"),
    ("Runner", "/runner"),
    ("Back office", "/tonight"),
    ("Monitor", "/monitor"),
)


@dataclass(frozen=True)
class Link:
    label: str
    site: str
    path: str

    @property
    def url(self) -> str:
        return self.site + self.path

    @property
    def host(self) -> str:
        """Return the site as a person types it. A browser supplies http:// by itself."""
        return self.site.removeprefix("http://")


def site_by_address(hall: Hall, request: HttpRequest) -> str:
    """Return the hall's address for other machines, or "" if none can reach it.

    It is plain HTTP where the hall has its own HTTPS, since that leads a new station to trust it.
    """
    if no_device_can_reach(hall, request):
        return ""
    return play_address(hall, request).removesuffix("/play/")


def site_by_name(request: HttpRequest) -> str:
    """Return the hall's site under its announced name, or "" if it answers to none."""
    announced = network_name.announcement
    if not (announced and announced.addresses):
        return ""
    site = arrival(request).site
    port = site.http_port if site else split_domain_port(request.get_host())[1] or 80
    return f"http://{announced.name}:{port}"


def only_its_host_knows_its_address(hall: Hall, request: HttpRequest) -> bool:
    host = split_domain_port(request.get_host())[0]
    return settings.IN_CONTAINER and addresses.is_this_pc(host) and not hall.rules.device_address


def links(staff_site: str, players_site: str) -> list[Link]:
    stations = [Link(label, staff_site, path) for label, path in STATIONS]
    return [*stations, Link("Player's device", players_site, "/play")]
