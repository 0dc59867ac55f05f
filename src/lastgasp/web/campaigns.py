"""Several campaigns: opening, making, exporting and restoring them."""

from fastapi import APIRouter, Request
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from lastgasp.table.campaign import CampaignError
from lastgasp.table.folder import SUFFIX, campaigns_in, new_path, restore
from lastgasp.web.pages import download
from lastgasp.web.room import TheRoom

router = APIRouter(prefix="/campaigns")


class Named(BaseModel):
    name: str


@router.post("/open", summary="Move to another campaign in the same folder")
def open_campaign(campaign: Named, room: TheRoom) -> dict[str, str]:
    paths = {path.stem: path for path in campaigns_in(room.path.parent)}
    if campaign.name not in paths:
        raise CampaignError("That campaign is no longer in the folder. Reload the page to see those that are.")
    room.open(paths[campaign.name])
    return {"go": "/"}


@router.post("/new", summary="Start a campaign, and move to it")
def new_campaign(campaign: Named, room: TheRoom) -> dict[str, str]:
    room.open(new_path(room.path.parent, campaign.name))
    return {"go": "/"}


@router.get("/export", summary="The whole campaign as one file, without its links")
def export_campaign(room: TheRoom) -> Response:
    return download(room.table.campaign.export(), room.path.stem + SUFFIX, "application/vnd.sqlite3")


@router.post("/restore", summary="Make a new campaign from an export, which is the body")
async def restore_campaign(name: str, request: Request, room: TheRoom) -> dict[str, str]:
    export = await request.body()
    if not export:
        raise CampaignError("That file is empty. Choose the file that Export gave you.")
    await run_in_threadpool(lambda: room.open(restore(room.path.parent, name, export)))
    return {"go": "/"}
