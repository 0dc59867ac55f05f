"""Sheets: the bestiary, the campaign's own, importing and editing."""

from typing import Any

from fastapi import APIRouter, Request
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse, Response

from lastgasp.sheets import bestiary
from lastgasp.sheets.build import sheet_of
from lastgasp.sheets.export import to_yaml
from lastgasp.sheets.readers import NEEDED, Draft, read_bytes
from lastgasp.sheets.statblock import BadSheet, StatBlock, stat_block
from lastgasp.table.library import keep_sheets, saved_sheets
from lastgasp.table.names import closest
from lastgasp.table.words import quote
from lastgasp.web.pages import download, page, render
from lastgasp.web.room import Room, TheRoom
from lastgasp.web.sheet_form import SECTIONS, block_from, check_levels, form_values, usual_numbers

MOST_PREVIEWS = 60

router = APIRouter()


def _edition(room: Room) -> int:
    return room.table.state.scene.rules.edition


def _party(room: Room) -> list[StatBlock]:
    party = room.table.state.scene.side("party")
    return [room.table.cards.block(creature.sheet).changed(name=creature.name) for creature in party]


def _sheets(room: Room) -> dict[str, StatBlock]:
    """The party's are as they stand at the table, with any corrections made there."""
    return {block.name.casefold(): block for block in (*saved_sheets(room.table.campaign), *_party(room))}


@router.get("/sheets", summary="The campaign's sheets, and importing more")
def sheets(room: TheRoom) -> HTMLResponse:
    at_table = {block.name for block in _party(room)}
    return page("sheets/list.html", room=room, blocks=list(_sheets(room).values()), at_table=at_table)


@router.get("/sheets.yaml", summary="The campaign's sheets, as YAML")
def export_sheets(room: TheRoom) -> Response:
    return download(to_yaml(_sheets(room).values()), "sheets.yaml", "application/yaml")


@router.get("/sheets/edit", summary="The form for a sheet: a saved one, a copy of a monster, or a new one")
def edit(room: TheRoom, name: str = "", monster: str = "", edition: int = 0) -> HTMLResponse:
    block = bestiary.monster(monster, edition or _edition(room)) if monster else _sheets(room).get(name.casefold())
    values = block.model_dump(mode="json") if block else {"hero": True}
    form = _form(Draft("", values), was=block.name if block and not monster else "")
    return page("sheets/edit.html", room=room, form=form)


def _form(draft: Draft, was: str = "") -> dict[str, Any]:
    try:
        sheet, fault = sheet_of(draft.preview()), ""
    except BadSheet as error:
        sheet, fault = None, str(error)
    fields = form_values(draft.values)
    return {
        "draft": draft,
        "fields": fields,
        "sheet": sheet,
        "fault": fault,
        "was": was,
        "sections": SECTIONS,
        "needed": NEEDED,
    }


@router.post("/sheets/preview", summary="Read a file or pasted text, which is the body, into forms. Stores nothing")
async def preview(request: Request, room: TheRoom) -> dict[str, str]:
    data = await request.body()

    def read() -> str:
        drafts = read_bytes(data, _edition(room))
        if len(drafts) > MOST_PREVIEWS:
            raise BadSheet(f"That holds {len(drafts)} creatures. For more than {MOST_PREVIEWS}, use 'lastgasp import'.")
        return render("sheets/previews.html", forms=[_form(draft) for draft in drafts])

    return {"html": await run_in_threadpool(read)}


class Filled(BaseModel):
    fields: dict[str, str]


@router.post("/sheets/save", summary="Store a sheet from its form")
def save(form: Filled, room: TheRoom) -> dict[str, str]:
    fields, table = form.fields, room.table
    block, was = block_from(fields), fields.get("was", "")
    if fields.get("usual"):
        draft = Draft("", block.model_dump(mode="json"))
        draft.derive(**usual_numbers(block))
        return {"html": render("sheets/again.html", form=_form(draft, was), key=fields.get("key", "1"))}
    if (before := _sheets(room).get(was.casefold())) and before.classes != block.classes:
        check_levels(block)
    campaign = table.campaign
    same_name = was.casefold() == block.name.casefold()
    remedy = "Give this one another name, or tick Replace."
    keep_sheets(campaign, [block], replace=same_name or bool(fields.get("replace")), remedy=remedy)
    if was and not same_name:
        campaign.discard("sheet", was)

    seated = [it for it in table.state.scene.side("party") if it.name.casefold() == (was or block.name).casefold()]
    lines = [f"resheet @{creature.id} sheet={quote(block.name)}" for creature in seated]
    lines += [f"rename @{creature.id} to {quote(block.name)}" for creature in seated if creature.name != block.name]
    if fields.get("seat") and not seated:
        lines.append(f"add {quote(block.name)}")
    errors = [str(reply.error) for reply in map(table.run, lines) if reply.error]
    room.wake()
    if errors:
        raise BadSheet(f"{block.name} is saved, but the table refused: {errors[0]}")
    return {"html": render("sheets/saved.html", block=block, at_table=bool(lines))}


class Named(BaseModel):
    name: str


@router.post("/sheets/delete", summary="Forget a saved sheet. Creatures at the table keep theirs")
def delete(sheet: Named, room: TheRoom) -> dict[str, str]:
    room.table.campaign.discard("sheet", sheet.name)
    return {"go": "/sheets"}


@router.get("/bestiary", summary="Search the SRD's monsters, and read one")
def browse(
    room: TheRoom, text: str = "", cr: str = "", type: str = "", edition: int = 0, show: str = ""
) -> HTMLResponse:
    edition = edition if edition in (2014, 2024) else _edition(room)
    try:
        found, fault = bestiary.search(edition, text, bestiary.cr_range(cr), type), ""
    except bestiary.BadSearch as error:
        found, fault = [], str(error)
    shown = bestiary.monster(show, edition) if show else next(iter(found), None)
    return page(
        "sheets/bestiary.html",
        room=room,
        query={"text": text, "cr": cr, "type": type, "edition": edition},
        in_play=edition == _edition(room),
        types=bestiary.TYPES,
        found=found,
        fault=fault,
        block=shown,
        sheet=shown and sheet_of(shown),
    )


@router.get("/dialogs/add", summary="The saved sheets and monsters that fit a search, as HTML")
def matches(room: TheRoom, text: str = "") -> HTMLResponse:
    saved = room.table.campaign.shelf("sheet")
    own = [stat_block(saved[name]) for name in (closest(text, saved) if text.strip() else saved)]
    monsters = bestiary.search(_edition(room), text)
    # Those that begin with what was typed come first, and of those the shortest: "ogre" before "ogre zombie".
    if text.strip():
        monsters.sort(key=lambda block: (not block.name.casefold().startswith(text.casefold()), len(block.name)))
    return page("dm/matches.html", own=own[:20], monsters=monsters[:40])
