"""This module answers to the hall's name on the local network (mDNS), whatever its address is."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

# The library offers the resolver here, but leaves it out of `__all__`.
from zeroconf import (  # type: ignore[attr-defined]
    AddressResolverIPv4,
    DNSQuestionType,
    ServiceInfo,
    Zeroconf,
)

from hall.web import network_name
from hall.web.network_name import Announcement

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 5.0
# A machine may hold its answer back for a little over a second.
LISTEN_FOR_OTHERS_MS = 1500
WEB_SITES = "_http._tcp.local."


class Announcer:
    def __init__(self, name: str, port: int, find_addresses: Callable[[], list[str]]) -> None:
        self._name = name
        self._port = port
        self._find_addresses = find_addresses
        self._responder = ExitStack()
        self.state = Announcement(name)

    def look(self) -> None:
        """Announce the name again if the PC's addresses have changed, or if the last try failed."""
        before = self.state
        try:
            addresses = tuple(self._find_addresses())
            if addresses and addresses == before.addresses:
                return
            self.close()
            fault = self._announce(addresses) if addresses else "This PC is on no network."
        except Exception as error:  # The hall plays on by its address, whatever befalls its name.
            fault = f"It cannot be announced: {error!r}."
        if fault:
            self.close()
        self.state = Announcement(self._name, () if fault else addresses, fault)
        if fault and fault != before.fault:
            logger.warning("The hall does not answer to %s. %s", self._name, fault)
        elif not fault and (before.addresses or before.fault):
            logger.info("%s is now at %s", self._name, ", ".join(addresses))

    def _announce(self, addresses: tuple[str, ...]) -> str:
        """Start answering, or return the reason not to."""
        responder = self._responder.enter_context(Zeroconf(interfaces=list(addresses)))
        holder = AddressResolverIPv4(f"{self._name}.")
        # By multicast, since another program on this PC could be handed a direct answer.
        holder.request(responder, LISTEN_FOR_OTHERS_MS, DNSQuestionType.QM)
        if others := sorted({*holder.parsed_addresses()} - {*addresses}):
            return (
                f"The machine at {others[0]} has that name. "
                "Stop it, or give one of them another in BINGOHALL_NETWORK_NAME."
            )
        site = ServiceInfo(
            WEB_SITES,
            f"{self._name.removesuffix('.local')}.{WEB_SITES}",
            port=self._port,
            server=f"{self._name}.",
            parsed_addresses=list(addresses),
        )
        # Each web process of a served hall gives the same answer.
        responder.register_service(site, cooperating_responders=True)
        return ""

    def close(self) -> None:
        self._responder.close()


@contextmanager
def announcing(announcer: Announcer) -> Iterator[None]:
    """Keep the name announced from a thread, so that no ball waits for it."""
    stopping = threading.Event()

    def follow() -> None:
        while not stopping.is_set():
            announcer.look()
            network_name.announcement = announcer.state
            stopping.wait(LOOK_EVERY_SECONDS)
        announcer.close()
        network_name.announcement = None

    thread = threading.Thread(target=follow, name="announcer", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
