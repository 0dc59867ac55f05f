"""The table's three screens, and the streams that keep them current."""

import json
from collections.abc import AsyncIterator, Callable
from time import monotonic

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse, StreamingResponse

from lastgasp.rules.conditions import KNOWN_CONDITIONS
from lastgasp.sheets.heroes import CLASSES
from lastgasp.table.commands import TOPICS
from lastgasp.table.viewers import Viewer
from lastgasp.web.guard import token_of, viewer_with
from lastgasp.web.pages import page, render
from lastgasp.web.room import Room, TheRoom, TheViewer
from lastgasp.web.screen import Screen

HEARTBEAT = 5.0  # seconds; a page that hears nothing for much longer knows that it is cut off

router = APIRouter()


@router.get("/", summary="The DM's screen, a player's page or the display, according to the token")
def screen(room: TheRoom, viewer: TheViewer) -> HTMLResponse:
    return page(
        f"{viewer.role}/page.html",
        screen=Screen(room, viewer),
        room=room,
        topics=TOPICS,
        classes=CLASSES,
        conditions=KNOWN_CONDITIONS,
    )


@router.get("/live", summary="Server-sent events with that screen's changing parts, as HTML")
def live(request: Request, room: TheRoom, viewer: TheViewer) -> StreamingResponse:
    def parts() -> object:
        return render(f"{viewer.role}/live.html", screen=Screen(room, viewer))

    return stream(request, room, viewer, parts, with_news=True)


@router.get("/creatures/{id}", summary="One creature's sheet and what it may do now, as HTML")
def panel(id: int, room: TheRoom, viewer: TheViewer) -> HTMLResponse:
    shown = Screen(room, viewer)
    return page("dm/panel.html", screen=shown, creature=shown.scene.creatures.get(id) or shown.turn)


@router.get("/dialogs/correct/{id}", summary="The form that corrects a creature's values, as HTML")
def correction(id: int, room: TheRoom, viewer: TheViewer) -> HTMLResponse:
    shown = Screen(room, viewer)
    return page("dm/correct.html", screen=shown, creature=shown.scene.creatures.get(id))


def stream(
    request: Request, room: Room, viewer: Viewer, content: Callable[[], object], with_news: bool = False
) -> StreamingResponse:
    """Sends the whole picture after every change, so that one event is all it takes to catch up."""
    token = token_of(request, room)
    seen: object = None
    last_sent = ""

    def look() -> str | None:
        """The next event: empty if there is nothing new, None if the link has been revoked."""
        nonlocal seen, last_sent
        now = (room.table, room.table.current()[1], room.news if with_news else 0)
        if now == seen:
            return ""
        seen = now
        if viewer_with(token, room) != viewer:
            return None
        event = f"data: {json.dumps(content())}\n\n"
        if event == last_sent:
            return ""
        last_sent = event
        return event

    async def events() -> AsyncIterator[str]:
        yield "retry: 1000\n\n"
        heard = monotonic()
        async for _ in room.moments():
            event = await run_in_threadpool(look)
            if event is None:
                yield "event: revoked\ndata: {}\n\n"
                return
            if event or monotonic() - heard > HEARTBEAT:
                heard = monotonic()
                yield event or "event: heartbeat\ndata: {}\n\n"

    return StreamingResponse(events(), media_type="text/event-stream")
