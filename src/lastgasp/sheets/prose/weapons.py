"""What prose leaves unsaid about a weapon, and features such as Rage and Sneak Attack need to know."""

from dataclasses import replace

from lastgasp.rules.actions import Action
from lastgasp.rules.terms import Quality
from lastgasp.sheets.prose.wording import pattern
from lastgasp.sheets.statblock import StatBlock

_FINESSE = r"dagger|dart|rapier|scimitar|short ?sword|whip"
_QUALITIES: dict[Quality, str] = {"magic": r"\+[1-3]\b|magic", "silvered": "silver", "adamantine": "adamantine"}


def armed(action: Action, block: StatBlock) -> Action:
    attack, name = action.attack, action.name.lower()
    if attack is None or not attack.weapon:
        return action
    nimble = block.scores.get("dex", 10) > block.scores.get("str", 10)
    # A hero has to use a finesse weapon; a nimble monster's own claws will do.
    finesse = bool(pattern(_FINESSE).search(name)) or (nimble and not block.hero)
    attack = replace(
        attack,
        ability="dex" if not attack.reach or (finesse and nimble) else "str",
        finesse=finesse,
        quality=next((it for it, wording in _QUALITIES.items() if pattern(wording).search(name)), "plain"),
    )
    return replace(action, effects=(attack,))
