"""Where to listen, and the address at which other devices will find the site."""

import os
import re
import socket
from ipaddress import IPv4Address, ip_address

import ifaddr
from django.core.management import CommandError

# Containers, virtual machines and VPNs: no tablet in the room can reach these.
VIRTUAL = re.compile(
    r"^(br-|cni|docker|lx[cd]|podman|ppp|tap|u?tun|vbox|veth|virbr|vmnet|wg|zt)"
    r"|hyper-v|tailscale|virtualbox|vmware|vpn|wireguard",
    re.IGNORECASE,
)


def free_address(host: str, port: int) -> str:
    """The IP address to listen on. granian would quietly share a port with another granian."""
    if not 1 <= port <= 65535:
        raise CommandError(f"--port must be from 1 to 65535, not {port}.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        address = socket.getaddrinfo(host, port, family)[0][4][0]
        socket.create_server((str(address), port), family=family).close()
    except UnicodeError:
        raise CommandError(f"--host must be a name or an IP address, not {host!r}.") from None
    except OSError as error:
        reason = (
            error.strerror if isinstance(error, socket.gaierror) else os.strerror(error.errno or 0)
        )
        raise CommandError(
            f"Cannot listen on {host} port {port}: {reason}. Choose another --port or --host."
        ) from None
    return str(address)


def served_urls(address: str, port: int) -> list[str]:
    """Where browsers may find a server that listens on this address, the likeliest first."""
    addresses = _own_addresses() if ip_address(address).is_unspecified else [address]
    return [
        f"http://[{each}]:{port}" if ":" in each else f"http://{each}:{port}" for each in addresses
    ]


def _own_addresses() -> list[str]:
    """As the operating system lists them, so nothing is sent or looked up."""
    found = [
        (bool(VIRTUAL.search(adapter.nice_name)), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda each: (each[0], each[1].is_link_local))
    return [str(address) for _, address in found if not address.is_loopback]
