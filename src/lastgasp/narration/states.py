"""How a creature stands, in plain words."""

from lastgasp.narration.words import count, duration, listed
from lastgasp.rules.conditions import Condition, Lasting
from lastgasp.rules.creature import Creature
from lastgasp.rules.dying.desperation import bleeding_rate, is_bleeding
from lastgasp.rules.switches import Measure
from lastgasp.rules.terms import ADVANTAGE, DISADVANTAGE, ROUND

MEASURE_NAMES: dict[Measure, str] = {
    "dash": "a Dash and Disengage",
    "plus5": "+5 on a failed test",
    "reroll": "a reroll",
    "max-damage": "maximum damage",
    "action": "an extra action",
    "slot": "a spell slot",
}


def standing(creature: Creature) -> str:
    """One or two words for the state that it is in."""
    if creature.dead:
        return "Dead"
    if creature.gone:
        return creature.gone.title()
    if is_bleeding(creature):
        return "Bleeding out"
    if creature.status in ("dying", "stable"):
        return creature.status.title()
    if not creature.conscious:
        return "Unconscious"
    if creature.status == "desperate":
        return "Desperate"
    return "Bloodied" if creature.bloodied else "Healthy"


def appearance(creature: Creature) -> str:
    """As much of `standing` as can be told from across a battlefield."""
    if creature.gone:
        return creature.gone.title()
    if not creature.conscious:
        return "Down"
    return "Desperate" if creature.status == "desperate" else standing(creature)


def penalties(creature: Creature) -> list[str]:
    """The codes of the JSON replies."""
    rows = [] if creature.dead else creature.in_force()
    found = {
        "no-bonus-action": any(row.no_bonus_action for row in rows),
        "check-disadvantage": any(row.checks & DISADVANTAGE for row in rows),
        "attack-disadvantage": any(row.attacks & DISADVANTAGE for row in rows),
        "save-disadvantage": any((row.saves | row.effect_saves) & DISADVANTAGE for row in rows),
    }
    return [code for code, applies in found.items() if applies]


def in_plain_words(creature: Creature) -> list[str]:
    """What is in force on it now, the most urgent first."""
    if not creature.present:
        return []
    words = []
    if creature.stanched and is_bleeding(creature):
        words.append(f"bleeding held for {count(creature.stanched, 'turn')}")
    elif is_bleeding(creature):
        words.append(f"loses {bleeding_rate(creature)} HP a turn")
    elif creature.skips_save:
        words.append("skips the next save")
    if creature.wakes_in:
        words.append(f"wakes in {duration(creature.wakes_in)}")
    if creature.conscious:
        words += [word for row in creature.in_force() for word in effects_of(row)]
    else:
        words += [f"AC {row.ac:+}" for row in creature.in_force() if row.ac]
    return _joined(_joined(list(dict.fromkeys(words)), "disadvantage on "), "advantage on ")


def _joined(words: list[str], opening: str) -> list[str]:
    """Those with the same opening as one phrase: "disadvantage on checks and attacks"."""
    endings = [word.removeprefix(opening) for word in words if word.startswith(opening)]
    others = [word for word in words if not word.startswith(opening)]
    return [*others, opening + listed(endings)] if endings else others


def effects_of(row: Condition) -> list[str]:
    if row.away:
        return ["out of reach", "cannot act"] if row.incapacitated else ["out of reach"]
    if row.incapacitated:
        return ["cannot act", "hits within 5 ft are critical"] if row.exposed else ["cannot act"]
    edges = {
        "attacks": row.attacks,
        "checks": row.checks,
        "saves": row.saves,
        "saves against effects": row.effect_saves,
        "Str attacks": row.str_attacks,
        "Str saves": row.str_saves,
        "Dex saves": row.dex_saves,
    }
    found = {
        "out of reach": row.inside,
        "one attack a turn": row.one_attack,
        f"becomes a {row.turns_into} at 0 HP": row.turns_into,
        "attackers must save first": row.wards,
        count(row.duplicates, "duplicate"): row.duplicates,
        "no bonus action": row.no_bonus_action,
        "no reaction": row.no_reaction,
        "speed 0": row.no_speed,
        "half speed": row.half_speed,
        f"speed {row.speed:+} ft": row.speed,
        f"{row.d20:+} on d20 tests": row.d20,
        f"{'+' if row.die > 0 else '-'}d{abs(row.die)} on attacks and saves": row.die,
        f"-d{row.fumble_die} on attacks and checks": row.fumble_die,
        f"-d{row.damage_die} on damage": row.damage_die,
        f"spell DC {row.spell_dc:+}": row.spell_dc,
        **{f"{'dis' * (edge == DISADVANTAGE)}advantage on {what}": edge for what, edge in edges.items()},
        "attacked with advantage": row.attacked == ADVANTAGE,
        "attacked with disadvantage": row.attacked == DISADVANTAGE,
        f"AC {row.ac:+}": row.ac,
        "half HP maximum": row.half_maximum,
        f"resists {listed(row.resists) if len(row.resists) < 5 else 'most damage'}": row.resists,
        "cannot regain HP": row.no_healing,
        f"takes {row.ongoing} {row.ongoing_type} a turn": row.ongoing,
    }
    return [words for words, applies in found.items() if applies]


def how_long(lasting: Lasting, whose: Creature | None) -> str:
    ends = []
    if lasting.until in ("start", "end"):
        if lasting.turns > 1:
            ends.append(f"for {duration(lasting.turns * ROUND)}")
        elif whose:
            turn = "next turn" if lasting.turns else "turn"
            ends.append(f"until the {lasting.until} of {whose.name}'s {turn}")
    if lasting.save:
        ends.append(f"(DC {lasting.dc} {lasting.save.title()} save ends)")
    if lasting.escape_dc:
        ends.append(f"(escape DC {lasting.escape_dc})")
    return " ".join(ends)
