"""This module runs the hall's web server, for both `serve` and `demo`."""

import socket
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from typing import Any

import uvicorn
from django.conf import settings
from django.db import connection
from django.http.request import validate_host
from django.utils.module_loading import import_string

from bingohall.https.gate import Gate
from bingohall.https.port import HttpsPort
from bingohall.server import last_start
from bingohall.server.ports import is_in_use, take_port
from bingohall.server.uvicorn_parts import Connection, ServerWithHttps, Socket
from core.database.only_server import only_server
from core.errors import Refusal
from core.network import addresses
from hall.web.arrival import Site
from hall.web.names import LOOPBACK, OwnNames, as_host
from hall.web.network_name import network_name

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8000
HTTPS_PORT_ABOVE = 443
EVERY_ADDRESS = ("0.0.0.0", "::")


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def add_address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default=DEFAULT_HOST,
        help="the address to listen on; 0.0.0.0 lets in the hall's network (default: this PC only)",
    )
    parser.add_argument(
        "--port",
        type=port_number,
        default=DEFAULT_PORT,
        help="0 picks a free one (default: %(default)s)",
    )


@dataclass(frozen=True)
class Listener:
    socket: socket.socket

    @property
    def on_this_pc_only(self) -> bool:
        return addresses.is_this_pc(self.socket.getsockname()[0])

    @property
    def url(self) -> str:
        host = self.socket.getsockname()[0]
        return self._url_of(DEFAULT_HOST if host in EVERY_ADDRESS else host)

    @property
    def network_url(self) -> str | None:
        """Return the address that other machines use, if this one listens on every address."""
        everywhere = self.socket.getsockname()[0] in EVERY_ADDRESS
        return self._url_of(addresses.lan_address()) if everywhere else None

    @property
    def name(self) -> str:
        """Return the name to announce on the hall's network, or "" if there is to be none."""
        if self.on_this_pc_only or self.socket.family != socket.AF_INET:
            return ""
        name = network_name()
        return name if name and validate_host(name, settings.ALLOWED_HOSTS) else ""

    @property
    def named_url(self) -> str | None:
        return self._url_of(self.name) if self.name else None

    def _url_of(self, host: str) -> str:
        return f"http://{as_host(host)}:{self.socket.getsockname()[1]}/"


def _bind(host: str, port: int, chosen_by: str = "--port") -> socket.socket:
    try:
        listening = take_port(host, port)
    except OSError as error:
        if is_in_use(error):
            message = (
                f"Port {port} is in use. Stop what uses it, or choose another with {chosen_by}."
            )
        else:
            message = f"Cannot listen on {host}:{port}: {error}. Check --host and {chosen_by}."
        raise Refusal("cannot_listen", message) from error
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


@contextmanager
def listening(host: str, port: int) -> Iterator[Listener]:
    """Take the data folder and the port. Do this first, so that a refusal changes nothing."""
    with only_server(), _bind(host, port) as bound:
        yield Listener(bound)


@dataclass(frozen=True)
class Guard:
    """A guard keeps a real hall safe on a network that it shares. The practice hall has none."""

    site: Site
    https: HttpsPort | None


def https_port_for(http_port: int) -> int:
    usual = 443 if http_port == 80 else http_port + HTTPS_PORT_ABOVE
    port: int = settings.HTTPS_PORT or usual
    if port > 65535:
        raise Refusal("cannot_listen", f"There is no port {port}. Set BINGOHALL_HTTPS_PORT.")
    return port


@contextmanager
def guarding(listener: Listener, *, any_port: bool = False) -> Iterator[Guard]:
    """Take a port for HTTPS too, unless only this PC is served, or a proxy sees to it."""
    host, http_port = listener.socket.getsockname()[:2]
    own = OwnNames(host)
    if host in LOOPBACK or settings.HTTPS:
        yield Guard(Site(own, http_port, None), None)
        return
    port = settings.HTTPS_PORT if any_port else https_port_for(http_port)
    with _bind(host, port, "BINGOHALL_HTTPS_PORT") as bound:
        yield Guard(Site(own, http_port, bound.getsockname()[1]), HttpsPort(bound, own))


class Server(ServerWithHttps):
    """This is uvicorn, configured for the hall."""

    def __init__(
        self, application: Any, on_ready: Callable[[], object], guard: Guard | None = None
    ) -> None:
        config = uvicorn.Config(
            Gate(application, guard.site) if guard else application,
            lifespan="on",
            log_config=None,
            access_log=settings.LOG_REQUESTS,
            server_header=False,
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=5,
            http=Connection,
            ws=Socket,
            ws_per_message_deflate=False,
            ws_max_size=4096,
            ws_ping_interval=10,
            ws_ping_timeout=20,
        )
        super().__init__(config, on_ready, guard.https if guard else None)


def _allow_many_sockets() -> None:
    """Raise the limit on open files, which is usually only 1,024. Windows has no such limit."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = max(soft, settings.MAX_SOCKETS * 2 + 1024)
        unlimited = hard == resource.RLIM_INFINITY
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (wanted if unlimited else min(wanted, hard), hard)
        )


def _answering_to_its_name(listener: Listener) -> AbstractContextManager[None]:
    if not listener.name:
        return nullcontext()
    # A hall on one PC need not load it.
    from bingohall.server.announcing import Announcer, announcing

    host, port = listener.socket.getsockname()
    find_addresses = addresses.lan_addresses if host in EVERY_ADDRESS else lambda: [host]
    return announcing(Announcer(listener.name, port, find_addresses))


def serve(listener: Listener, on_ready: Callable[[], object], guard: Guard | None = None) -> None:
    """Serve until interrupted. `on_ready` is for printing: it may not use the database."""
    addresses.admits_this_pc_only = listener.on_this_pc_only
    host, port = listener.socket.getsockname()[:2]
    last_start.note(host, port, guard.site.https_port if guard else None)
    _allow_many_sockets()
    connection.close()
    with suppress(KeyboardInterrupt), _answering_to_its_name(listener):
        Server(import_string(settings.ASGI_APPLICATION), on_ready, guard).run([listener.socket])
