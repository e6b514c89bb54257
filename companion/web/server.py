"""The HTTP server, and the addresses at which phones reach it."""

import errno
import ipaddress
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from wsgiref.types import WSGIApplication

import ifaddr
from waitress import wasyncore
from waitress.server import create_server

from companion.errors import CompanionError
from companion.table.feed import MOST_VIEWERS
from companion.web.uploads import LARGEST_UPLOAD

SPARE_THREADS = 40


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use. Stop what uses it, or choose another with --port."
        else:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
            message = f"Cannot listen on {host} port {port}: {cause}. Check --host and --port."
        raise CompanionError(message) from error


@contextmanager
def serving(app: WSGIApplication, listener: socket.socket) -> Iterator[None]:
    """Answer requests on other threads until the block ends."""
    channels: dict[int, Any] = {}
    server: Any = create_server(
        app,
        map=channels,
        sockets=[listener],
        # Each event stream holds a thread.
        threads=MOST_VIEWERS + SPARE_THREADS,
        connection_limit=1000,
        max_request_body_size=LARGEST_UPLOAD + 1_000_000,
        asyncore_use_poll=True,
        channel_request_lookahead=1,
        ident="Tabletop Companion",
    )
    thread = threading.Thread(target=server.run, name="http", daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.task_dispatcher.shutdown(timeout=2)
        # Sockets are closed on the thread that polls them.
        server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))
        thread.join(2)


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
