"""`companion serve`."""

import io
import logging
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path

import click
import segno

from companion.cli._options import board_option, camera_option, data_option
from companion.folder import DataFolder
from companion.hosting import Host
from companion.network import addresses
from companion.upkeep.settings import Settings, read_settings
from companion.web.server import listen, serving


@click.command()
@click.option("--host", help="Address to listen on. By default, all of this machine's.")
@click.option("--port", type=click.IntRange(0, 65535), help="By default, 8000.")
@data_option
@camera_option
@board_option
@click.option("--demo", is_flag=True, help="Play a match on a simulated table.")
def command(folder: DataFolder, demo: bool, **flags: object) -> None:
    """Run the table: referee, devices and pages."""
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    stopped = threading.Event()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: stopped.set())

    def present_settings() -> Settings:
        return read_settings(folder.settings).overridden(**flags)

    settings = present_settings()
    with (
        listen(settings.host, settings.port) as listener,
        Host(folder, present_settings, demo) as host,
        serving(host, listener),
    ):
        urls = addresses(settings.host, listener.getsockname()[1])
        # A full disk must not keep the table from showing what is stored.
        with suppress(OSError):
            folder.address.write_text(urls[-1])
        _announce(urls, folder.path)
        while not stopped.wait(1):
            host.tend()
        host.end_streams()


def _announce(urls: list[str], data: Path) -> None:
    click.echo(f"Tabletop Companion is at {' and '.join(urls)}")
    code = io.StringIO()
    # Half blocks make a small code, but not every terminal can print them.
    compact = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make(urls[0], micro=False).terminal(code, border=2, compact=compact)
    click.echo(code.getvalue(), nl=False, color=True)
    click.echo(f"Scan the code with a phone. Matches are kept in {data}. Ctrl+C stops the table.")
