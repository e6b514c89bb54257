"""The app factory."""

from flask import Blueprint, Flask

from companion.services import Venue
from companion.table.kit import Kit
from companion.web import (
    archive_api,
    archive_pages,
    backups,
    board,
    camera,
    cards,
    demo,
    doctor,
    matches_api,
    pages,
    seats_api,
    table_api,
)
from companion.web.failures import install_failures
from companion.web.guards import install_guards
from companion.web.packing import pack
from rules.registry import GAME_IDS, package_of

LARGEST_REQUEST = 1_000_000
"""In bytes. A route that takes a file raises it for itself."""


def create_app(venue: Venue) -> Flask:
    app = Flask("companion.web")
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.extensions["venue"] = venue
    install_guards(app)
    install_failures(app)
    app.after_request(pack)
    for module in (
        archive_api,
        archive_pages,
        backups,
        board,
        camera,
        cards,
        demo,
        doctor,
        matches_api,
        pages,
        seats_api,
        table_api,
    ):
        app.register_blueprint(module.blueprint)
    for game_id in GAME_IDS:
        blueprint = _game_blueprint(game_id, venue.table.kit_for(game_id))
        app.register_blueprint(blueprint, url_prefix=f"/games/{game_id}")
    return app


def _game_blueprint(game_id: str, kit: Kit) -> Blueprint:
    blueprint = Blueprint(package_of(game_id), __name__, static_folder=kit.static)
    if kit.pages:
        blueprint.register_blueprint(kit.pages)
    return blueprint
