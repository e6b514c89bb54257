"""`companion backup`."""

from pathlib import Path

import click

from companion.cli._options import data_option, stored_database
from companion.cli._report import UNUSABLE, Unusable, complain
from companion.disk import whole_file
from companion.folder import DataFolder
from companion.upkeep.backups import back_up


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@data_option
def command(file: Path, folder: DataFolder) -> None:
    """Save all matches, pictures, card sets and settings to a new zip."""
    stored_database(folder)
    try:
        with folder.steady(), whole_file(file, overwrite=False) as opened:
            unreadable = back_up(folder, opened)
    except OSError as error:
        raise Unusable(f"Cannot write {file}: {error.strerror}.") from error
    for line in unreadable:
        complain(line)
    click.echo(f"Saved to {file}.")
    raise SystemExit(UNUSABLE if unreadable else 0)
