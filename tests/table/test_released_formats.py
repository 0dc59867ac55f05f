"""A campaign stored by any released version opens whole. The campaigns in released/ are never rewritten."""

import json
import shutil
from pathlib import Path

import pytest
from tables import Sitting, saved_sheets

from lastgasp.table import Campaign, Table
from lastgasp.table.encounters import saved_encounters
from lastgasp.table.links import guest_with
from lastgasp.table.stored.schema import FORMAT_VERSION
from lastgasp.table.viewers import Viewer

RELEASED = Path(__file__).with_name("released")
MAIN = [f"format-{version}" for version in range(1, FORMAT_VERSION + 1)]  # with sheets, encounters and links


def a_copy_of(name, folder):
    """That campaign, and what it held when it was stored."""
    copy = shutil.copy(RELEASED / f"{name}.lastgasp", folder)
    held = json.loads((RELEASED / f"{name}.json").read_text(encoding="utf-8"))
    return Sitting(table=Table(Campaign(Path(copy)), seed=1)), held


@pytest.fixture(params=sorted(path.stem for path in RELEASED.glob("*.lastgasp")))
def any_released(request, tmp_path):
    return a_copy_of(request.param, tmp_path)


def outline(table):
    keys = ("name", "status", "conscious", "hp", "max_hp", "failures", "marks", "hit_dice_left", "slots", "conditions")
    state = table.json
    creatures = [" ".join(str(creature[key]) for key in keys) for creature in state["creatures"]]
    return [state["rules"], state["round"], state["turn"], [owed["who"] for owed in state["owed"]], creatures]


def test_every_step_can_still_be_returned_to(any_released):
    table, held = any_released
    for step in reversed(held["steps"]):
        assert outline(table) == step
        table.do("undo")
    assert table.names == []


def test_whatever_was_owed_at_any_step_can_still_be_settled(any_released):
    table, held = any_released
    stored = table.table.campaign.path.read_bytes()
    for step in [number for number, outlined in enumerate(held["steps"], 1) if outlined[3]]:
        table.table.campaign._db.deserialize(stored)
        with table.table.campaign.writing():
            table.table.campaign.move_head(step)
        while table.owed:
            asked = next(owed for owed in table.owed if owed["ready"])
            table.do(f"{'roll' if 'roll' in asked else 'choose ' + asked['options'][0]} to={asked['id']}")


@pytest.mark.parametrize("name", [*MAIN, "format-2-spells"])
def test_what_is_kept_outside_undo_is_all_there(name, tmp_path):
    table, held = a_copy_of(name, tmp_path)
    campaign = table.table.campaign
    assert [block.name for block in saved_sheets(campaign)] == held["sheets"]
    assert [encounter.name for encounter in saved_encounters(campaign)] == held["encounters"]
    assert guest_with(campaign, held["token"]) == Viewer("player", held["hero"])
    assert campaign.fetch("setting", "forecast") is False
    with campaign.reading():
        assert [fight.title for fight, _ in campaign.fights()] == held["fights"]
        assert campaign.receipt("sent once")[0].text == held["receipt"]


@pytest.mark.parametrize("name", MAIN)
def test_play_goes_on_from_where_it_stopped(name, tmp_path):
    table, held = a_copy_of(name, tmp_path)
    table.do("redo", "undo", "measure Kira reroll last", "roll 15", "choose heal", "resume")
    assert held["paused"] in table.names


def test_a_spell_that_0_3_0_stored_without_its_level_is_dispelled_by_its_lowest(tmp_path):
    table, _ = a_copy_of("format-2-spells", tmp_path)
    assert table.do("choose add") and "paralyzed" in table["Mage"]["conditions"]
    table.do("force use Mira dispel magic on Mage")
    assert not table.owed and "paralyzed" not in table["Mage"]["conditions"]
