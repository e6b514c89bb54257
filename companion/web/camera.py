"""Setting the camera up from a phone. `vision` is imported late, since it loads slowly."""

from dataclasses import asdict

from flask import Blueprint, Response, render_template

from companion.devices.camera import Camera, Glimpse
from companion.errors import CompanionError, NotFound
from companion.web.body import Body
from companion.web.context import table, venue, visitor
from rules.game import Json

LIVE_WIDTH = 960

blueprint = Blueprint("camera", __name__)


@blueprint.get("/camera")
def page() -> str:
    return render_template("camera.html", visitor=visitor())


@blueprint.get("/camera/markers-<any(a4, letter):paper>.pdf")
def markers(paper: str) -> Response:
    from vision.marker_sheet import marker_sheet

    return Response(marker_sheet(paper), mimetype="application/pdf")


@blueprint.get("/api/camera")
def describe() -> Json:
    camera = _camera()
    corners = camera.corners
    return {
        "state": asdict(table().devices["camera"]),
        "tapped": corners and {"width": corners.width, "height": corners.height},
        "live": camera.study(_describe_glimpse),
    }


@blueprint.get("/api/camera/live.jpg")
def live() -> Response:
    """The whole frame, in which a tilted hand of cards may show: hence not for watchers."""
    if jpeg := _camera().study(_as_jpeg):
        return Response(jpeg, mimetype="image/jpeg")
    raise NotFound("The camera has no picture.")


@blueprint.post("/api/camera/corners")
def set_corners() -> Json:
    from vision.mat import TappedCorners

    body = Body()
    points = tuple(_point(point) for point in body.need("points", list))
    corners = TappedCorners(points, body.need("width", float), body.need("height", float))
    _camera().set_corners(corners)
    return {}


@blueprint.delete("/api/camera/corners")
def use_markers() -> Json:
    _camera().set_corners(None)
    return {}


def _camera() -> Camera:
    if camera := venue().part(Camera):
        return camera
    raise NotFound("This table has no camera.")


def _point(point: object) -> tuple[float, float]:
    match point:
        case [int() | float() as x, int() | float() as y]:
            return x, y
    raise CompanionError('Each of "points" must be two numbers.')


def _describe_glimpse(glimpse: Glimpse) -> Json:
    from vision.advice import advise, resolution

    framing, (rows, columns) = glimpse.framing, glimpse.image.shape[:2]
    mat = None if framing.lost else framing.mat
    return {
        "width": columns,
        "height": rows,
        "px_per_mm": resolution(framing),
        "mat": mat and asdict(mat),
        "markers": {str(n): square.tolist() for n, square in (framing.markers or {}).items()},
        "advice": [asdict(advice) for advice in advise(glimpse.image, framing)],
    }


def _as_jpeg(glimpse: Glimpse) -> bytes:
    import cv2
    import numpy as np

    from vision.jpeg import encode_jpeg

    rows, columns = glimpse.image.shape[:2]
    size = LIVE_WIDTH, max(1, LIVE_WIDTH * rows // columns)
    small = cv2.resize(glimpse.image, size, interpolation=cv2.INTER_AREA)
    return encode_jpeg(np.asarray(small, np.uint8), 75)
