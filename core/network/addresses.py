"""This module finds the address by which other machines in the hall can reach this one."""

import re
import socket
from ipaddress import IPv4Address, ip_address

import ifaddr

# These adapters lead to containers, virtual machines or tunnels, and not to the hall.
_VIRTUAL = re.compile(r"docker|br-|veth|virbr|vmnet|vbox|u?tun|wg|tailscale|.*virtual", re.I)

# The server sets this as it starts.
admits_this_pc_only = False


def is_this_pc(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def lan_address() -> str:
    """Return this PC's IP address if it has one, because few phones can look up a PC's name."""
    found = [
        (bool(_VIRTUAL.match(adapter.nice_name)), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]
    ranked = [
        (virtual, not address.is_private, str(address))
        for virtual, address in found
        if not (address.is_loopback or address.is_link_local)
    ]
    return min(ranked, key=lambda each: each[:2])[2] if ranked else socket.gethostname()
