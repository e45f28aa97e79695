"""This module says what the installer asks of Windows. It calls nothing of Windows itself."""

import hashlib
import struct
import sys
from pathlib import Path

from platformdirs import site_data_path

SERVICE = "BingoHall"
TITLE = "Bingo Hall"
# Windows makes this account for the service. It has no password, and an ordinary user's rights.
ACCOUNT = rf"NT SERVICE\{SERVICE}"
MDNS_PORT = 5353
# The hall listens on one of these only while it hosts a link.
LINK_PORTS = range(8470, 8480)


def data_folder() -> Path:
    return site_data_path(SERVICE, appauthor=False)


def log_file() -> Path:
    return data_folder() / "logs" / "server.log"


def command(*words: object) -> list[str]:
    """Return the command that runs one of this package's steps."""
    return [sys.executable, "-X", "utf8", "-m", "bingohall.windows", *map(str, words)]


def service_sid(name: str) -> str:
    """Return the number that Windows gives a service's account, even before it exists."""
    digest = hashlib.sha1(name.upper().encode("utf-16-le")).digest()
    return "-".join(["S-1-5-80", *map(str, struct.unpack("<5I", digest))])


def folder_rights() -> str:
    """Return, in SDDL, a folder's rights that admit the system, administrators and the service."""
    change = "0x1301bf"  # It may read, write and delete, but not give rights to others.
    return f"O:BAD:P(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)(A;OICI;{change};;;{service_sid(SERVICE)})"


def firewall_rules(program: str, tcp_ports: list[int]) -> list[str]:
    """Return netsh's words for the rules that let in the hall's own network, and linked halls."""
    # Windows calls a new network public until somebody says otherwise, so every profile is named.
    rule = f'add rule name="{TITLE}" dir=in action=allow program="{program}"'
    local = f"{rule} remoteip=localsubnet profile=any"
    for_links = ",".join(str(port) for port in LINK_PORTS if port not in tcp_ports)
    return [
        f"{local} protocol=TCP localport={','.join(map(str, tcp_ports))}",
        f"{local} protocol=UDP localport={MDNS_PORT}",
        f"{rule} profile=any protocol=TCP localport={for_links}",
    ]


def set_up_address(port: int, code: str | None) -> str:
    """Return the page to open. A browser sends nobody the part after #, so no log has the code."""
    return f"http://localhost:{port}/" + (f"set-up/#{code}" if code else "")
