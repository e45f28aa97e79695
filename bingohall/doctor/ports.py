"""These checks call the hall's ports from this PC. They never take a port, even for a moment."""

import json
from dataclasses import dataclass

import psutil
from django.conf import settings
from django.db import connection

from bingohall.doctor.findings import Finding
from bingohall.server import probe
from bingohall.server.last_start import Start
from core.network.addresses import is_this_pc, own_addresses

RESTART = "Restart the server, and read its log."
# These are the parts of /healthz that no other check covers.
AILMENTS = {
    ("push", "degraded"): ("Redis does not answer it.", "Start Redis."),
    ("push", "down"): ("It cannot update the screens.", RESTART),
    ("database", "down"): ("It cannot use its database.", RESTART),
}


@dataclass(frozen=True)
class Answer:
    """This is what the hall's port gave. `health` is empty unless this hall's server answered."""

    finding: Finding
    health: dict[str, object]


def call(start: Start) -> Answer:
    address, port = start.address, start.http_port
    if not is_this_pc(address) and address not in own_addresses():
        detail = f"The hall was started on {address}, which is no longer this PC's address."
        return Answer(Finding("Ports", "bad", detail, "Start it with --host 0.0.0.0."), {})
    if not probe.is_taken(port, address):
        return Answer(_while_stopped(start), {})
    health = _health(address, port)
    # A served hall's other processes may be on other machines.
    ours = connection.vendor != "sqlite" or (start.pid > 0 and psutil.pid_exists(start.pid))
    if health and ours:
        for (part, state), (detail, mend) in AILMENTS.items():
            if health.get(part) == state:
                return Answer(Finding("Ports", "bad", f"The hall runs. {detail}", mend), health)
        return Answer(while_running(start), health)
    holder = "another Bingo Hall" if health else "a program that does not answer as the hall"
    mend = "Unless the hall is just starting, stop that program, or give the hall another --port."
    return Answer(Finding("Ports", "bad", f"Port {port} is held by {holder}.", mend), {})


def while_running(start: Start) -> Finding:
    if is_this_pc(start.host) and not settings.HTTPS:
        detail = f"The hall answers on port {start.http_port}, but only to this PC."
        return Finding("Ports", "warn", detail, "For other stations, start it with --host 0.0.0.0.")
    detail = (
        f"The hall answers on {_in_words(start)}. If another machine cannot reach it, "
        "check this PC's firewall."
    )
    return Finding("Ports", "good", detail)


def _while_stopped(start: Start) -> Finding:
    if start.https_port and probe.is_taken(start.https_port, start.address):
        detail = f"Port {start.https_port}, for HTTPS, is held by another program."
        return Finding("Ports", "bad", detail, "Stop that program, or set BINGOHALL_HTTPS_PORT.")
    detail = f"The hall is not running. Nothing else is using {_in_words(start)}."
    return Finding("Ports", "warn", detail, "Start the server before the next session.")


def _in_words(start: Start) -> str:
    if start.https_port:
        return f"ports {start.http_port} and {start.https_port}"
    return f"port {start.http_port}"


def _health(address: str, port: int) -> dict[str, object]:
    try:
        health = json.loads(probe.get(probe.HEALTH, port, address).body)
    except ValueError:
        return {}
    return health if isinstance(health, dict) and {"push", "sockets"} <= health.keys() else {}
