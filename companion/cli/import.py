"""`companion import`."""
# ruff: noqa: N999 (a command is named after its module, which is loaded by importlib)

import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import click

from companion.archive.archive import Archive
from companion.archive.documents import IllegalRecord
from companion.archive.importer import ANSWERS, Answer, Imported
from companion.cli._options import data_option
from companion.cli._report import FOUL, UNUSABLE, Unusable, complain
from companion.errors import CompanionError
from companion.folder import DataFolder
from companion.matches.database import Database
from companion.matches.log import MatchLog
from companion.upkeep.settings import read_settings
from rules.words import listed


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@data_option
@click.option(
    "--twins",
    type=click.Choice(list(ANSWERS)),
    help="Whether a match that looks like a stored one is the same. By default, you are asked.",
)
def command(files: tuple[Path, ...], folder: DataFolder, twins: str | None) -> None:
    """Add records, exported JSON files or zips to the archive."""
    try:
        folder.path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Unusable(f"Cannot use the data folder {folder.path}: {error.strerror}.") from error
    with folder.steady():
        budget = read_settings(folder.settings).picture_bytes
        with closing(Database(folder.database)) as database:
            archive = Archive(MatchLog(database), folder, budget)
            statuses = [_import(archive, path, twins) for path in files]
    raise SystemExit(max(statuses))


def _import(archive: Archive, path: Path, twins: str | None) -> int:
    try:
        with path.open("rb") as file:
            imported = archive.import_file(file, str(path), partial(_answer, path, twins))
    except OSError as error:
        complain(f"{path}: {error.strerror or 'it must be an ordinary file'}")
        return UNUSABLE
    except CompanionError as error:
        complain(str(error))
        return FOUL if isinstance(error, IllegalRecord) else UNUSABLE
    return max([_report(path, match) for match in imported])


def _answer(path: Path, given: str | None, _place: int, question: str) -> Answer | None:
    if not given and sys.stdin and sys.stdin.isatty():
        choices = click.Choice([*ANSWERS, "skip"])
        given = click.prompt(f"{path}: {question}", "skip", type=choices, err=True)
    return ANSWERS.get(given or "")


def _report(path: Path, match: Imported) -> int:
    if match.doubt and match.doubt != "repeat":
        complain(f"{path}: {match.question} Answer with --twins same or --twins different.")
        return UNUSABLE
    state = "imported as" if match.new else "already here as"
    gained = f", which gained {listed(match.gained)}" if match.gained else ""
    click.echo(f"{path}: {state} match {match.id}{gained}")
    if match.doubt:
        click.echo(
            f"{path}: If it is another game of that series, add --twins different.", err=True
        )
    if match.warning:
        click.echo(f"{path}: {match.warning}", err=True)
    return 0
