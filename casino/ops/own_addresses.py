"""Finds this machine's IP addresses, for the link that `serve` prints."""

from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

Address = IPv4Address | IPv6Address
# Adapters that lead to containers, virtual machines and tunnels, and not to a phone.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "virtualbox", "vmware", "hyper-v", "tun", "wg")


def reachable_at(listening: Address) -> list[Address]:
    """Return the addresses that reach the server, the likeliest for a phone on the Wi-Fi first."""
    if not listening.is_unspecified:
        return [listening]
    found = [
        (ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0]), adapter.nice_name.lower())
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]
    found.sort(key=lambda pair: _remoteness(*pair))
    return [address for address, _adapter in found if address.version == listening.version]


def as_host(address: Address) -> str:
    return f"[{address}]" if address.version == 6 else str(address)


def _remoteness(address: Address, adapter: str) -> tuple[bool, ...]:
    is_like_home = str(address).startswith("192.168.")
    return address.is_loopback, address.is_link_local, adapter.startswith(VIRTUAL), not is_like_home
