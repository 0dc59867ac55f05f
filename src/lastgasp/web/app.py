"""The web application: routers behind one guard."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request
from starlette.responses import JSONResponse, Response
from starlette.staticfiles import StaticFiles

from lastgasp.errors import LastGaspError
from lastgasp.web import api, campaigns, history, live, players, prepare, settings, sheets
from lastgasp.web.guard import Guard
from lastgasp.web.pages import page
from lastgasp.web.room import Room


def create_app(room: Room) -> FastAPI:
    app = FastAPI(
        title="Last Gasp",
        version=version("lastgasp"),
        description="Every route needs a token: `?token=...`, or the header `Authorization: Bearer ...`.",
        # The usual documentation pages load their scripts from the internet.
        docs_url=None,
        redoc_url=None,
    )
    app.state.room = room
    for part in (api, live, sheets, prepare, history, players, settings, campaigns):
        app.include_router(part.router)
    # Windows takes types from its registry, which often calls scripts plain text. Browsers then refuse them.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    app.add_exception_handler(LastGaspError, _say_why)
    app.add_middleware(Guard, room=room)
    return app


def _say_why(request: Request, error: Exception) -> Response:
    if "text/html" in request.headers.get("accept", ""):
        return page("closed.html", 409, why=str(error))
    return JSONResponse({"ok": False, "error": str(error)}, 409)
