"""A network printer that keeps what it is sent."""

import socket
from contextlib import suppress

from sales.printing.rules import PORTS


class NetworkPrinter:
    """It holds its port from the start, but takes no slips until it is switched on."""

    def __enter__(self):
        self._socket = socket.socket()
        # A port that an earlier run has just closed may still be taken.
        for port in PORTS:
            with suppress(OSError):
                self._socket.bind(("127.0.0.1", port))
                self.address = f"127.0.0.1:{port}"
                return self
        raise AssertionError("No printer port is free")

    def __exit__(self, *_error):
        self._socket.close()

    def switch_on(self):
        self._socket.listen()
        self._socket.settimeout(20)

    def slip(self):
        with self._socket.accept()[0] as line, line.makefile("rb") as sent:
            return sent.read()
