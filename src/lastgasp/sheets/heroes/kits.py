"""The actions and features that class levels bring."""

from collections.abc import Callable

from lastgasp.rules.features.spells import FriendlyMagic
from lastgasp.sheets.heroes import casters, martial
from lastgasp.sheets.heroes.classes import TABLE, reached
from lastgasp.sheets.heroes.hero import Hero
from lastgasp.sheets.heroes.weapons import recognised, wield
from lastgasp.sheets.kit import Kit
from lastgasp.sheets.statblock import StatBlock

GAINS: dict[str, Callable[[Hero, int], None]] = {
    "barbarian": martial.barbarian,
    "bard": casters.bard,
    "cleric": casters.cleric,
    "druid": casters.druid,
    "fighter": martial.fighter,
    "monk": martial.monk,
    "paladin": martial.paladin,
    "ranger": martial.ranger,
    "rogue": martial.rogue,
    "sorcerer": casters.sorcerer,
    "warlock": casters.warlock,
    "wizard": casters.wizard,
}

EXTRA_ATTACKS_AT = {"barbarian": (5,), "fighter": (5, 11, 20), "monk": (5,), "paladin": (5,), "ranger": (5,)}

# What matters in a fight and is not played, with the level that brings it.
# fmt: off
UNMODELLED = {
    "barbarian": {"Mindless Rage": 6, "Feral Instinct": 7, "Brutal Strike": 9, "Intimidating Presence": 14,
                  "Persistent Rage": 15},
    "bard": {"Cutting Words": 3, "Countercharm": 7, "Peerless Skill": 14},
    "cleric": {"Sear Undead": 5, "Blessed Healer": 6, "Divine Intervention": 10, "Improved Blessed Strikes": 14},
    "druid": {"Wild Shape": 2, "Land's Aid": 3, "Natural Recovery": 6, "Nature's Ward": 10, "Nature's Sanctuary": 14},
    "fighter": {"Remarkable Athlete": 3, "Tactical Master": 9, "Heroic Warrior": 10, "Studied Attacks": 13,
                "Defy Death": 18},
    "monk": {"Uncanny Metabolism": 2, "Open Hand Technique": 3, "Self-Restoration": 10, "Disciplined Survivor": 14,
             "Quivering Palm": 17, "Superior Defense": 18},
    "paladin": {"Faithful Steed": 5, "Aura of Devotion": 7, "Abjure Foes": 9, "Aura of Courage": 10,
                "Restoring Touch": 14, "Smite of Protection": 15, "Holy Nimbus": 20},
    "ranger": {"Defensive Tactics": 7, "Tireless": 10, "Superior Hunter's Prey": 11, "Relentless Hunter": 13,
               "Nature's Veil": 14, "Superior Hunter's Defense": 15, "Foe Slayer": 20},
    "rogue": {"Hiding": 2, "Cunning Strike": 5, "Thief's Reflexes": 17, "Stroke of Luck": 20},
    "sorcerer": {"Font of Magic": 2, "Metamagic": 2, "Counterspell": 5, "Dragon Wings": 14, "Dragon Companion": 18},
    "warlock": {"Magical Cunning": 2, "Dark One's Blessing": 3, "Counterspell": 5, "Dark One's Own Luck": 6,
                "Fiendish Resilience": 10, "Hurl Through Hell": 14},
    "wizard": {"Arcane Recovery": 1, "Counterspell": 5, "Overchannel": 14, "Spell Mastery": 18, "Signature Spells": 20},
}
# fmt: on

# What a sheet may call the things that are played here under no name, or under another.
ALSO_PLAYED = {
    "agonizing blast", "channel divinity", "cunning action", "disciple of life", "extra attack", "favored enemy", "ki",
    "monk's focus", "pact magic", "paladin's smite", "unarmored defense", "unarmored movement",
}  # fmt: skip


def class_kit(block: StatBlock, written: Kit | None = None) -> Kit:
    """The kit of a block's classes, joined with what is `written` on the block, which wins where both have a name.

    The classes' weapons are only for a hero who has none of their own.
    """
    hero, written = Hero(block), written or Kit()
    own = [recognised(action, hero) for action in written.actions]
    known = {name: level for name, level in block.classes.items() if name in TABLE}
    hero.weapons = [it for it in own if it.attack and it.attack.weapon and it.cost == "action" and not it.spell]
    if known and not hero.weapons:
        hero.weapons = [wield(name, hero) for name in TABLE[next(iter(known))].weapons]
        hero.gains(*hero.weapons)
    hero.gains(FriendlyMagic())
    casters.learn_spells(hero)
    kit = hero.kit
    for name, level in known.items():
        GAINS[name](hero, level)
        kit.unmodelled += [feature for feature, gained in UNMODELLED[name].items() if level >= gained]
    kit.unmodelled += [f"{name.title()} {level}" for name, level in block.classes.items() if name not in known]

    extra = max((reached(level, *EXTRA_ATTACKS_AT.get(name, ())) for name, level in known.items()), default=0)
    if extra:
        kit.routines.append((tuple(weapon.name for weapon in hero.weapons),) * (1 + extra))

    played = ALSO_PLAYED | {it.name.lower() for it in kit.actions} | {it.name.lower() for it in kit.features}
    unread = [name for name in written.unmodelled if name.lower().partition(" (")[0] not in played]
    return kit + Kit(own, written.routines, written.features, unread)
