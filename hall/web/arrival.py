"""These classes say how a request reached the hall, which the server's gate works out."""

from dataclasses import dataclass

from django.http import HttpRequest

from hall.web.names import OwnNames, as_host

ARRIVAL = "bingohall.arrival"


@dataclass(frozen=True)
class Site:
    """A site says where the hall is served. It has no HTTPS port on loopback, or behind a proxy."""

    own: OwnNames
    http_port: int
    https_port: int | None

    def http_url(self, name: str) -> str:
        return f"http://{as_host(name)}:{self.http_port}"

    def https_url(self, name: str) -> str:
        return f"https://{as_host(name)}:{self.https_port}"


@dataclass(frozen=True)
class Arrival:
    """This says how a request came. `in_clear` means on plain HTTP from another machine."""

    site: Site | None = None
    in_clear: bool = False
    by_own_https: bool = False


def arrival(request: HttpRequest) -> Arrival:
    found: Arrival = request.META.get("asgi.scope", {}).get(ARRIVAL, Arrival())
    return found
