"""What the editor in Settings asks for: the odds beside each change, and variants to and from files."""

import re
from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import Query, Request
from pydantic import BaseModel
from starlette.responses import HTMLResponse, Response

from lastgasp.dice import Dice
from lastgasp.errors import LastGaspError
from lastgasp.forecast.errands import Tell, Work
from lastgasp.forecast.odds.suppose import LEFT_ALONE, USUAL_HIT, Suppose
from lastgasp.forecast.odds_of_a_party import chances_to_die
from lastgasp.forecast.workers import Jobs
from lastgasp.rules import Rules
from lastgasp.rules.measures import on_sale
from lastgasp.rules.presets import BadRules
from lastgasp.rules.state.actions import Action, Heal, Stabilize
from lastgasp.rules.state.creature import Creature
from lastgasp.sheets.readers.documents import text_of
from lastgasp.sheets.rules_file import variant_from, variant_yaml
from lastgasp.sheets.statblock import StatBlock
from lastgasp.table import Table
from lastgasp.table.state import State
from lastgasp.table.variants import add_variant, forget_variant, keep_variant
from lastgasp.web.pages import download, page
from lastgasp.web.room import TheRoom
from lastgasp.web.routing import Router, aside

router = Router(prefix="/settings")

MOST_HEROES = 8
# Percent of a hero's maximum that the blow has to spare
DEPTHS = {0: "0 HP", 25: "−25%", 50: "−50%"}
USUAL_DEPTH = USUAL_HIT
Depth = Annotated[int, Query(ge=0, le=100)]
_HEAL, _STABILIZE = Heal(Dice((4,))), Stabilize(2)
# Switch -> the help without which it would change nothing, and that in words
HELP: dict[str, tuple[Suppose, str]] = {
    "times.healing": (Suppose.helped(Action("", (_HEAL,), magical=True)), f"healed once for {_HEAL.dice}"),
    "times.regroup": (Suppose(regroups=True), "Regrouping each turn"),
    "times.stabilizing": (Suppose.helped(Action("", (_STABILIZE,))), f"stabilized once at {_STABILIZE.modifier:+}"),
}

_Row = tuple[str, float | None, float | None]  # a hero, and the chance before and after


def heroes_in(state: State) -> list[Creature]:
    return [it for it in state.scene.side("party") if it.hero and not it.lost][:MOST_HEROES]


@router.get("/odds", summary="Each hero's chance to die once felled, before and after a change of rules")
async def odds_beside(room: TheRoom, change: str = "", depth: Depth = USUAL_DEPTH, measure: str = "") -> HTMLResponse:
    """`change` is what follows the word `rules` in a command. With `measure`, the hero has bought that first."""
    try:
        question = await aside(_question, room.table, change, depth, measure)
    except LastGaspError as error:
        return page("settings/odds.html", error=error)
    rows: list[_Row] = []
    await room.send_for(question, rows.extend)
    is_same = all(old is not None and new is not None and abs(old - new) < 1e-6 for _, old, new in rows)
    return page("settings/odds.html", error=None, rows=rows, compares=bool(change or measure), is_same=is_same)


def _question(table: Table, change: str, depth: int, measure: str) -> Work[list[_Row]]:
    state = table.state
    now = then = state.scene.rules
    if change:
        reply = table.preview(f"force rules {change}")
        if reply.error:
            raise reply.error
        then = reply.state.scene.rules
    heroes = [(hero.name, table.sheets.block(hero.sheet)) for hero in heroes_in(state)]
    marks = sum(it.cost for it in on_sale(then) if it.name == measure)
    help, _ = HELP.get(change.partition("=")[0], (LEFT_ALONE, ""))
    return partial(_compare, heroes, now, then, replace(help, drops=True, depth=depth), marks)


def _compare(
    heroes: list[tuple[str, StatBlock]],
    now: Rules,
    then: Rules,
    suppose: Suppose,
    marks: int,
    tell: Tell[list[_Row]],
    jobs: Jobs,
) -> None:
    blocks = [block for _, block in heroes]
    before = chances_to_die(blocks, now, suppose, jobs)
    after = chances_to_die(blocks, then, replace(suppose, marks=marks), jobs)
    tell(list(zip([name for name, _ in heroes], before, after, strict=True)))


@router.get("/rules.yaml", summary="The rules in play, as a file that another table can load")
def export_rules(room: TheRoom) -> Response:
    rules = room.table.state.scene.rules
    name = re.sub(r"\W+", "-", rules.title).strip("-") or "rules"
    return download(variant_yaml(rules), f"{name}.yaml", "application/yaml")


@router.post("/variants", summary="Keep the variant in a rules file, which is the body")
async def load_variant(request: Request, room: TheRoom, name: str = "") -> dict[str, bool]:
    """`name` is for a file that does not name itself. The rules in play do not change."""
    file = await request.body()

    def keep() -> None:
        add_variant(variant_from(text_of(file), name.strip() or "From a file").rules, room.table.campaign)

    await aside(keep)
    return {"ok": True}


@router.post("/variants/keep", summary="Keep the rules in play under their name")
def keep_the_rules(room: TheRoom) -> dict[str, bool]:
    rules = room.table.state.scene.rules
    if not rules.name:
        raise BadRules("The rules in play have no name. Give them one first.")
    keep_variant(rules, room.table.campaign)
    return {"ok": True}


class Named(BaseModel):
    name: str


@router.post("/variants/forget", summary="Drop a kept variant. The rules in play do not change")
def forget(variant: Named, room: TheRoom) -> dict[str, bool]:
    forget_variant(variant.name, room.table.campaign)
    return {"ok": True}
