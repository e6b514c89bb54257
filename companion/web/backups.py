"""The page and the routes for backups: download one, list the automatic ones, and restore."""

import tempfile
from typing import IO

from flask import Blueprint, Response, render_template, request, send_file
from flask.typing import ResponseReturnValue

from companion.errors import Conflict, StorageError
from companion.upkeep.automatic_backups import saved_backup, saved_backups
from companion.upkeep.backups import back_up
from companion.upkeep.restoring import OWNER, Restorer
from companion.web.context import table, venue
from companion.web.uploads import sent_file
from rules.game import Json

blueprint = Blueprint("backups", __name__)


@blueprint.get("/backups")
def page() -> str:
    return render_template("backups.html", damaged=False, **list_backups())


@blueprint.get("/api/backup")
def download() -> Response:
    try:
        file = _scratch_file()
        try:
            back_up(venue().folder, file)
        except BaseException:
            file.close()
            raise
    except OSError as error:
        raise StorageError(f"The backup could not be made: {error.strerror}.") from error
    size = file.seek(0, 2)
    file.seek(0)
    response = send_file(file, as_attachment=True, download_name="tabletop-companion-backup.zip")
    # So that a phone can tell a download that was cut short from a whole one.
    response.content_length = size
    return response


@blueprint.get("/api/backups")
def list_backups() -> Json:
    checked = ((saved, saved.matches()) for saved in saved_backups(venue().folder))
    return {
        "backups": [
            {
                "name": saved.path.name,
                "made": saved.made.timestamp(),
                "good": matches is not None,
                "matches": matches,
            }
            for saved, matches in checked
        ]
    }


@blueprint.post("/api/backups/<name>/restore")
def restore_saved(name: str) -> Json:
    try:
        file = saved_backup(venue().folder, name).path.open("rb")
    except OSError as error:
        raise StorageError(f"Cannot read {name}: {error.strerror}.") from error
    with file:
        return _restore(file, name)


@blueprint.post("/api/restore")
def restore_sent() -> Json:
    with sent_file() as (file, name):
        return _restore(file, name[-120:])


def offer_only_backups() -> ResponseReturnValue | None:
    """Answer for a table whose database is damaged, where nothing that is played could be kept."""
    mending = ("backups.list_backups", "backups.restore_saved", "backups.restore_sent")
    if request.endpoint in ("static", "doctor.checks", *mending):
        return None
    if "/api/" in request.path or request.method not in ("GET", "HEAD"):
        return {"message": "The table's database is damaged. Open its page to restore it."}, 503
    return render_template("backups.html", damaged=True, **list_backups())


def _restore(file: IO[bytes], name: str) -> Json:
    restorer = venue().part(Restorer)
    if not restorer:
        raise Conflict("Only a table that `companion serve` runs can restore itself.")
    aside = restorer.restore(file, name, table().log.database.recall(OWNER))
    return {"before": aside and aside.name}


def _scratch_file() -> IO[bytes]:
    """Beside the data, since a Pi keeps its temporary folder in memory, unless the card fails."""
    try:
        return tempfile.TemporaryFile(dir=venue().folder.path)
    except OSError:
        return tempfile.TemporaryFile()
