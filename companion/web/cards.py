"""Card sets: listing, adding, downloading and printing them."""

import io

from flask import Blueprint, Response, current_app, request, send_file
from flask.blueprints import BlueprintSetupState

from companion.cards.shelf import Shelf
from companion.cards.shelved import Shelved
from rules.cardsets.tags import deck_tags
from rules.game import Json

blueprint = Blueprint("cards", __name__, url_prefix="/api/cards")


@blueprint.record
def _open_shelf(state: BlueprintSetupState) -> None:
    """One shelf serves every request, since it remembers what it has parsed."""
    state.app.extensions["shelf"] = Shelf(state.app.extensions["venue"].folder.cards)


@blueprint.get("")
def list_sets() -> Json:
    counts = _shelf().version_counts()
    return {"sets": [_described(each, counts) for each in _shelf().sets()]}


@blueprint.post("")
def add_set() -> tuple[Json, int]:
    """The body is the file, and `?name=` its name."""
    added = _shelf().add(request.args.get("name", ""), request.get_data())
    return _described(added, _shelf().version_counts()), 201


@blueprint.delete("/<name>")
def remove_set(name: str) -> Json:
    _shelf().remove(name)
    return list_sets()


@blueprint.get("/<name>/file")
def download(name: str) -> Response:
    """`?version=1` is the oldest of its earlier versions."""
    found = _shelf().find(name)
    data = found.data
    if "version" in request.args:
        data = _shelf().version(name, request.args.get("version", 0, int))
    saved_as = f"{found.name}.toml" if found.is_starter else found.name
    return send_file(io.BytesIO(data), "text/plain", True, saved_as)


@blueprint.get("/<name>/tags/<any(A, B, C, D, E, F):seat>")
def tags(name: str, seat: str) -> Json:
    """The tags that give a seat this deck in a new match."""
    return {"tags": deck_tags(seat, _shelf().find(name).cards())}


@blueprint.get("/<name>/<any(a4, letter):paper>.pdf")
def printed(name: str, paper: str) -> Response:
    from companion.cards.sheets import print_and_play

    found = _shelf().find(name)
    pdf = print_and_play(found.cards(), paper)
    return send_file(io.BytesIO(pdf), "application/pdf", True, f"{found.name.split('.')[0]}.pdf")


def _shelf() -> Shelf:
    shelf: Shelf = current_app.extensions["shelf"]
    return shelf


def _described(shelved: Shelved, version_counts: dict[str, int]) -> Json:
    about = {
        "name": shelved.name,
        "starter": shelved.is_starter,
        "versions": version_counts.get(shelved.name, 0),
    }
    if not (summary := shelved.summary):
        unread: Json = {"game": None, "title": shelved.name, "size": 0, "notes": []}
        return about | unread | {"problem": shelved.problem}
    refusal = summary.why_not_deck
    return about | {
        "markers": summary.markers,
        "game": summary.game,
        "title": summary.title,
        "size": summary.size,
        "notes": summary.notes,
        "problem": refusal and f"{refusal.message} ({refusal.rule})",
    }
