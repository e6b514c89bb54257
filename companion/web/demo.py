"""Starting and stopping the demo."""

from flask import Blueprint

from companion.web.context import table, venue
from rules.game import Json

blueprint = Blueprint("demo", __name__, url_prefix="/api/demo")


@blueprint.post("")
def start() -> Json:
    venue().demo.start()
    return table().snapshot


@blueprint.delete("")
def stop() -> Json:
    venue().demo.stop()
    return table().snapshot
