"""These rules limit where a receipt printer may be.

The server writes to that address, so it must not be able to name any other file or service.
"""

import re
from ipaddress import IPv4Address, ip_network

PORTS = range(9100, 9200)
QUEUE = "queue:"
LONGEST_ADDRESS = 60
_HALL_NETWORKS = [
    ip_network(each) for each in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "127.0.0.0/8")
]
_DEVICE = re.compile(r"/dev/(usb/lp|lp|ttyS|ttyUSB|ttyACM)[0-9]{1,2}|(COM|LPT)[1-9]")


def is_device(address: str) -> bool:
    return _DEVICE.fullmatch(address) is not None


def queue_name(address: str) -> str:
    """Return the name of the print queue that an address gives, or "" if it is of another kind."""
    return address.removeprefix(QUEUE) if address.startswith(QUEUE) else ""


def network_address(address: str) -> tuple[str, int]:
    """Split "192.168.1.50" or "192.168.1.50:9100" into a host and a port, or raise ValueError."""
    host, _, port = address.partition(":")
    try:
        ip, number = IPv4Address(host), int(port or PORTS.start)
    except ValueError:
        raise ValueError(
            "Enter a network address such as 192.168.1.50, or a device such as /dev/usb/lp0."
        ) from None
    if not any(ip in network for network in _HALL_NETWORKS):
        raise ValueError("That address is not on the hall's own network.")
    if number not in PORTS:
        raise ValueError(f"A printer's port is from {PORTS[0]} to {PORTS[-1]}.")
    return host, number
