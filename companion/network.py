"""The addresses at which phones reach the table."""

import ipaddress

import ifaddr


def addresses(host: str, port: int) -> list[str]:
    """Return the table's URLs, the likeliest to work from a phone first."""
    hosts = [host]
    if host in ("", "0.0.0.0", "::"):
        hosts = [*network_addresses(), "localhost"]
    return [f"http://{f'[{name}]' if ':' in name else name}:{port}/" for name in hosts]


def network_addresses() -> list[str]:
    """List this machine's IPv4 addresses, from its interfaces and without sending anything."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.name.startswith(("br-", "docker", "tun", "utun", "veth", "virbr"))
        for address in (
            ipaddress.ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)
        ):
            if not (address.is_loopback or address.is_link_local):
                found.append((virtual, not address.is_private, str(address)))
    return [address for *_, address in sorted(found)]
