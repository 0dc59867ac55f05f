"""Well-known traits with no numbers to read, for which a name will do."""

from collections.abc import Callable
from typing import NamedTuple

from lastgasp.rules.content.features import at_zero, monsters
from lastgasp.rules.content.features.classes_defence import Evasion, UncannyDodge
from lastgasp.rules.content.features.classes_offence import RecklessAttack
from lastgasp.rules.content.features.passive import flyby, magic_resistance
from lastgasp.rules.state.effects import Effect
from lastgasp.rules.state.feature import Feature
from lastgasp.sheets.prose.grammar import pattern
from lastgasp.sheets.prose.stakes import says_more
from lastgasp.sheets.prose.traits.trait import Trait
from lastgasp.sheets.prose.vocabulary import COUNT, number

RELENTLESS_RAGE_LEVEL = 11
USUAL_RESISTANCES = 3


def legendary_resistance(trait: Trait) -> Feature:
    if trait.passage.limit:
        return monsters.LegendaryResistance(trait.passage.limit.uses)
    daily = pattern(rf"\b({COUNT})(?: times)?(?: per |/| a )day").search(trait.passage.said)
    return monsters.LegendaryResistance(number(daily[1]) if daily else USUAL_RESISTANCES)


def _fey_ancestry(trait: Trait) -> Feature:
    feature = monsters.Steadfast("Fey Ancestry", ("charmed",))
    if "sleep" in trait.passage.said:
        feature.effect = Effect(feature.name, immune=("drowsy",))  # as the Sleep spell makes one
    return feature


def _relentless_rage(trait: Trait) -> Feature:
    return at_zero.RelentlessRage(trait.block.classes.get("barbarian", RELENTLESS_RAGE_LEVEL))


class Known(NamedTuple):
    telltale: str  # words that its text must contain: homebrew gives these names to other things too
    usual: str  # every weighty word that the books' wordings have
    make: Callable[[Trait], Feature]


_SLIPS_AWAY = Known("opportunity|provoke", "opportunity attacks when", lambda trait: flyby())
_AT_ZERO = "if when 0 1 hit points damage instead killed"
# fmt: off
_TRAITS = {
    "agile": _SLIPS_AWAY,
    "brave": Known(r"\badv.*(?:fright|fear)", "advantage saves frightened",
                   lambda trait: monsters.Steadfast("Brave", ("frightened",))),
    "evasion": Known("dex", "if when save only damage instead can't use incapacitated spell success failure",
                     lambda trait: Evasion()),
    "fey ancestry": Known("charm", "advantage saves charmed can't", _fey_ancestry),
    "flyby": _SLIPS_AWAY,
    "greater magic resistance": Known("automatically succe", "automatically succeeds saves spells attack rolls miss",
                                      lambda trait: monsters.Spellproof("Greater Magic Resistance")),
    "legendary resistance": Known("succe|pass", "if when save instead per once twice 1 2 3 4 5", legendary_resistance),
    "magic resistance": Known(r"\badv", "advantage saves spells", lambda trait: magic_resistance("Magic Resistance")),
    "magic weapons": Known("magic", "attacks", lambda trait: monsters.MagicWeapons("Magic Weapons")),
    "misty escape": Known("0 hit points", f"{_AT_ZERO} uses action can't destroyed while must 2 once paralyzed until "
                          "regains unconscious", lambda trait: at_zero.Vanishes("Misty Escape")),
    "pack tactics": Known(r"\badv", "advantage attack rolls if when while 5 incapacitated",
                          lambda trait: monsters.PackTactics("Pack Tactics")),
    "reckless": Known(r"\badv", "turn advantage attack rolls until", lambda trait: RecklessAttack()),
    "relentless endurance": Known("1 hit point", f"{_AT_ZERO} once can't use until rest",
                                  lambda trait: at_zero.RelentlessEndurance()),
    "relentless rage": Known("0 hit points", f"{_AT_ZERO} while die dc 10 5 11 save use rest twice", _relentless_rage),
    "summoned": Known("disappear|vanish|0 hit points", f"{_AT_ZERO} spell summon dies",
                      lambda trait: at_zero.Vanishes("Summoned")),
    "swarm": Known("regain|occupy", "can't regain hit points", lambda trait: monsters.Swarm("Swarm")),
    "uncanny dodge": Known("hal[fv]", "when if 5 attack hits roll use reaction halves damage round must",
                           lambda trait: UncannyDodge()),
    "undead fortitude": Known("1 hit point", f"{_AT_ZERO} must save dc 5 unless critical hit success",
                              lambda trait: at_zero.UndeadFortitude()),
}
# fmt: on


def by_name(trait: Trait) -> Feature | None:
    """Any sentence that says more than the books do is left unread."""
    passage, known = trait.passage, _TRAITS.get(trait.passage.key)
    if passage.cost not in (None, "reaction") or known is None:
        return None
    if passage.sentences and not pattern(known.telltale).search(passage.said):
        return None
    trait.unread += [sentence for sentence in passage.sentences if says_more(sentence, known.usual)]
    return known.make(trait)
