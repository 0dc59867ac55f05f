"""A campaign of one hero, kept by a player whose table plays somewhere else."""

import re
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import NamedTuple

from lastgasp.narration.states import in_plain_words, standing
from lastgasp.narration.words import capital
from lastgasp.narration.words import count as counted
from lastgasp.rules.state.creature import Creature
from lastgasp.sheets.readers import NEEDED, Draft
from lastgasp.sheets.statblock import BadSheet, StatBlock
from lastgasp.table.campaign import Campaign
from lastgasp.table.folder import SUFFIX, restore
from lastgasp.table.library import change_sheet
from lastgasp.table.names import closest
from lastgasp.table.table import Table
from lastgasp.table.words import quote

TITLE = "My hero"
# Stands for everyone else, so that a heal, a Bless or Inspiration has someone to go to.
_FRIEND = "A friend"


class Solo(NamedTuple):
    hero: int
    set_up: int  # its last step, which is not to be undone


def solo_of(campaign: Campaign) -> Solo | None:
    kept = campaign.fetch("setting", "my-hero")
    return Solo(*kept) if kept else None


def is_the_stand_in(creature: Creature, campaign: Campaign) -> bool:
    return not creature.hero and creature.sheet.name == _FRIEND and solo_of(campaign) is not None


def the_hero_among(drafts: list[Draft], name: str) -> StatBlock:
    names = [draft.name for draft in drafts]
    fitting = closest(name, names) if len(names) > 1 else names
    if len(fitting) != 1:
        raise BadSheet(f"That file has {', '.join(names[:8])}. Type which of them is yours.")
    draft = drafts[names.index(fitting[0])]
    if lacks := [NEEDED[field] for field in draft.missing if field in ("con", "hit_dice")]:
        raise BadSheet(f"That sheet does not give {' or '.join(lacks)}. Add that to it, or give your numbers here.")
    draft.state(hero=True)
    return draft.block()


def start_campaign(folder: Path, hero: StatBlock) -> Path:
    """It is played in memory first, so that a sheet which cannot be leaves no file behind."""
    with closing(Campaign()) as campaign:
        table = Table(campaign)
        change_sheet(campaign, "", hero, replace=True, remedy="")
        edition = hero.edition or table.state.scene.rules.edition
        arrivals = (f"add {quote(hero.name)} hero init=20", f"add {quote(_FRIEND)} ally hp=1 con=+0 init=-9")
        for line in (f"rules edition={edition}", *arrivals):
            if error := table.run(line).error:
                raise error
        campaign.keep("setting", "my-hero", Solo(table.state.scene.everyone[0].id, table.past.head))
        stem = " ".join([TITLE, *re.findall(r"\w+", hero.name)])[:50].strip()
        names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
        return restore(folder, next(it for it in names if not (folder / f"{it}{SUFFIX}").exists()), campaign.export())


def line_for_chat(hero: Creature, just_now: str) -> str:
    """What has just happened, and how that leaves them."""
    counts = [counted(number, what) for number, what in ((hero.failures, "failure"), (hero.marks, "mark")) if number]
    hp = f"{hero.hp}/{hero.max_hp} HP" + f" +{hero.temp_hp} temporary" * bool(hero.temp_hp)
    state = ", ".join([hp, standing(hero).lower(), *counts, *(it.condition.name for it in hero.conditions)])
    in_force = capital(", ".join(in_plain_words(hero)))
    return f"{just_now} [{hero.name}: {state}{f'. {in_force}' * bool(in_force)}]".strip()
