"""Which addresses a request may reach.

The check is made on the very address that a socket is about to connect to, after every name
lookup, so a name that resolves differently the second time (DNS rebinding) gains nothing.
"""

import asyncio
import errno
import socket
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from aiohttp import AddrInfoType
from yarl import URL

from newsloom.collect.fetching.urls import Reach

REFUSED = errno.ENOLINK
_NAT64 = IPv6Network("64:ff9b::/96")


def reach_of(address: str) -> Reach:
    """Loopback, link-local, shared, reserved and multicast addresses all count as private."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        translated = IPv4Address(ip.packed[-4:]) if ip in _NAT64 else None
        ip = ip.ipv4_mapped or ip.sixtofour or translated or ip
    site_local = isinstance(ip, IPv6Address) and ip.is_site_local
    special = ip.is_multicast or ip.is_reserved or site_local
    return "public" if ip.is_global and not special else "private"


def socket_within(reach: Reach, address_info: AddrInfoType) -> socket.socket:
    family, kind, protocol, _, address = address_info
    if reach_of(str(address[0])) != reach:
        raise OSError(REFUSED, f"not a {reach} address")
    return socket.socket(family, kind, protocol)


async def reach_of_host(url: URL) -> Reach:
    """A host is private only if all of its addresses are."""
    loop = asyncio.get_running_loop()
    found = await loop.getaddrinfo(url.raw_host, url.port, type=socket.SOCK_STREAM)
    reaches = {reach_of(str(address[0])) for *_, address in found}
    return "public" if "public" in reaches else "private"
