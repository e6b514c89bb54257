"""Starting and stopping the demo."""

from flask import Blueprint

from companion.devices.demo import Demo
from companion.errors import NotFound
from companion.web.context import table, venue
from rules.game import Json

blueprint = Blueprint("demo", __name__, url_prefix="/api/demo")


@blueprint.post("")
def start() -> Json:
    _demo().start()
    return table().snapshot


@blueprint.delete("")
def stop() -> Json:
    _demo().stop()
    return table().snapshot


def _demo() -> Demo:
    demo = venue().part(Demo)
    if not demo:
        raise NotFound("This table has no demo.")
    return demo
