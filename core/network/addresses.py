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


def own_addresses() -> list[str]:
    """List every address of this PC, in both versions of IP."""
    found = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    return [each if isinstance(each, str) else each[0] for each in found]


def _ranked() -> list[tuple[bool, str]]:
    """List this PC's addresses, the likeliest first, each after whether its adapter is virtual."""
    found = [
        (bool(_VIRTUAL.match(adapter.nice_name)), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]
    found.sort(key=lambda each: (each[0], not each[1].is_private))
    return [
        (virtual, str(address))
        for virtual, address in found
        if not (address.is_loopback or address.is_link_local)
    ]


def lan_address() -> str:
    """Return this PC's IP address if it has one, because few phones can look up a PC's name."""
    return next((address for _, address in _ranked()), socket.gethostname())


def lan_addresses() -> list[str]:
    """Return this PC's addresses on real networks, or its likeliest if all look virtual."""
    ranked = _ranked()
    real = [address for virtual, address in ranked if not virtual]
    return real or [address for _, address in ranked[:1]]
