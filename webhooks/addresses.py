"""Where a webhook may lead: public addresses, and the networks that the operator has allowed."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings
from django.utils.translation import gettext as _

from spaces.errors import Invalid

Address = IPv4Address | IPv6Address

GLOBAL_UNICAST = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")
# Some versions of Python call these global.
NOT_PUBLIC = [
    ip_network("168.63.129.16/32"),  # Azure's services for a machine
    ip_network("192.0.0.0/24"),  # protocol assignments
    ip_network("192.88.99.0/24"),  # 6to4 relays
    ip_network("2001::/23"),  # protocol assignments, with Teredo
    ip_network("2002::/16"),  # 6to4
    ip_network("3fff::/20"),  # documentation
]


def is_public(address: Address) -> bool:
    if address in NAT64:
        return is_public(IPv4Address(address.packed[-4:]))
    if address.version == 6 and address not in GLOBAL_UNICAST:
        return False
    return address.is_global and not address.is_multicast and not any(address in each for each in NOT_PUBLIC)


def is_allowed(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return is_public(address) or any(address in ip_network(each) for each in settings.WEBHOOK_NETWORKS)


def look_up(host: str) -> list[str]:
    try:
        return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
    except (OSError, UnicodeError):
        return []


def checked_addresses(host: str) -> list[str]:
    """Empty if the name is unknown. One address that is not allowed refuses them all."""
    found = list(dict.fromkeys(look_up(host)))
    if not all(is_allowed(ip_address(each)) for each in found):
        raise Invalid(
            _(
                "url: leads to an address that is not public. To allow it, list its network in MEMORY_ADMIN_WEBHOOK_NETWORKS."
            )
        )
    return found
