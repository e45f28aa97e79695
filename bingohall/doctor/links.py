"""This check looks at the hall's links, as the server last recorded them."""

from typing import Literal

from django.conf import settings

from bingohall.doctor.findings import Finding
from bingohall.server import probe
from bingohall.server.last_start import Start
from core.network.addresses import is_this_pc
from links.joining.selectors import link_states
from links.joining.shapes import LinkState

SEE_THE_PAGE = "See Set-up › Links."


def links(start: Start, *, running: bool) -> list[Finding]:
    """Return a finding for each link, so that a hall with none is told nothing of them."""
    states = [link for link in link_states() if link.address and not link.ended]
    return [_of(link, start, running) for link in states]


def _of(link: LinkState, start: Start, running: bool) -> Finding:
    def found(state: Literal["good", "warn", "bad"], detail: str, mend: str = "") -> Finding:
        return Finding("Link", state, f"{link.name}: {detail}", mend)

    if not running:
        if link.port and probe.is_taken(link.port, start.address):
            detail = f"Port {link.port} is held by another program."
            return found("bad", detail, "Stop it, or choose another under Set-up › Links.")
        return found("warn", "The hall is not running.", "Start it before a linked game.")
    if not link.port:
        if link.connected:
            return found("good", f"It is connected to its host at {link.address}.")
        return found("warn", link.trouble or "It is not connected.", SEE_THE_PAGE)
    if link.trouble:
        return found("bad", link.trouble, SEE_THE_PAGE)
    if is_this_pc(settings.LINK_HOST or start.host):
        detail = f"Port {link.port} is open, but only to this PC."
        return found("warn", detail, "Use --host 0.0.0.0, or set BINGOHALL_LINK_HOST.")
    members = [hall for hall in link.halls[1:] if not hall.ended]
    connected = sum(bool(hall.connected) for hall in members)
    detail = f"Port {link.port} is open. Halls connected: {connected} of {len(members)}."
    return found("good", detail)
