"""From a stat block to a sheet that the rules can play."""

from typing import cast

from lastgasp.dice import dice
from lastgasp.rules.sheet import Defence, Sheet, modifier
from lastgasp.rules.terms import Quality
from lastgasp.sheets.kit import Kit
from lastgasp.sheets.statblock import DEFENCE_PREFIXES, StatBlock


def sheet_of(block: StatBlock) -> Sheet:
    kits = _kits(block)
    return Sheet(
        name=block.name,
        max_hp=block.max_hp,
        ac=block.ac,
        hit_dice=dice(block.hit_dice).sides if block.hit_dice else (),
        hero=block.hero,
        scores=block.scores,
        saves=block.saves,
        skills=block.skills,
        death_save_bonus=block.death_save_bonus,
        init_bonus=modifier(block.scores.get("dex", 10)) if block.init_bonus is None else block.init_bonus,
        speed=block.speed,
        fly=block.fly,
        size=block.size,
        type=block.type,
        resist=_defence(block.resist),
        immune=_defence(block.immune),
        vulnerable=_defence(block.vulnerable),
        condition_immune=frozenset(block.condition_immune),
        slots=block.slots,
        pact_slots=next((kit.pact_slots for kit in kits if kit.pact_slots), None),
        # Where both have one of a name, what is written on the sheet wins over the class's kit.
        actions=tuple({action.name: action for kit in kits for action in kit.actions}.values()),
        features=tuple({feature.name: feature for kit in kits for feature in kit.features}.values()),
        routines=tuple(routine for kit in kits for routine in kit.routines),
        legendary_uses=block.legendary_uses,
        unmodelled=tuple(dict.fromkeys(name for kit in kits for name in kit.unmodelled)),
    )


def _kits(block: StatBlock) -> list[Kit]:
    # Imported late, so that a creature that is only numbers costs no start-up time.
    kits = []
    if block.classes:
        from lastgasp.sheets.heroes import class_kit

        kits.append(class_kit(block))
    if block.traits or block.actions or block.bonus_actions or block.reactions or block.legendary_actions:
        from lastgasp.sheets.prose import read_kit

        kits.append(read_kit(block))
    return kits


def _defence(entries: tuple[str, ...]) -> Defence:
    defence: Defence = {}
    # Longest first, so that a plain "slashing" wins over "nonmagical slashing".
    for entry in sorted(entries, key=len, reverse=True):
        prefix, _, kind = entry.rpartition(" ")
        defence[kind] = cast(Quality | None, DEFENCE_PREFIXES.get(prefix))
    return defence
