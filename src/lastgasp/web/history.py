"""Past fights."""

from starlette.responses import HTMLResponse, Response

from lastgasp.errors import LastGaspError
from lastgasp.table.campaign import Step
from lastgasp.table.chronicle import in_order
from lastgasp.table.recap import Recap, full_account
from lastgasp.table.state import Fight
from lastgasp.web.pages import download, page
from lastgasp.web.room import Room, TheRoom
from lastgasp.web.routing import Router

router = Router()


def _fight(room: Room, id: int) -> tuple[Fight, list[Step]]:
    campaign = room.table.campaign
    with campaign.reading():
        for fight, _ in campaign.fights():
            if fight.id == id:
                return fight, campaign.steps_of(id)
    raise LastGaspError("That fight is not in this campaign's history. Pick one from the History page.")


@router.get("/history", summary="The campaign's fights, with one of them in full")
def history(room: TheRoom, fight: int = 0) -> HTMLResponse:
    with room.table.campaign.reading():
        fights = room.table.campaign.fights(room.table.state.is_forgotten)
    shown, steps = _fight(room, fight or fights[0][0].id) if fights else (None, [])
    recap = Recap.of(steps) if shown else None
    return page("history.html", room=room, fights=fights, shown=shown, lines=in_order(steps), recap=recap)


@router.get("/history/{id}/recap.md", summary="One fight in short, as Markdown that players may read")
def players_recap(id: int, room: TheRoom) -> Response:
    _, steps = _fight(room, id)
    return download(Recap.of(steps).markdown, f"recap-{steps[0].at[:10]}.md", "text/markdown")


@router.get("/history/{id}.md", summary="One fight in full, secrets and all, as Markdown")
def markdown(id: int, room: TheRoom) -> Response:
    fight, steps = _fight(room, id)
    return download(full_account(fight, steps), f"fight-{steps[0].at[:10]}.md", "text/markdown")
