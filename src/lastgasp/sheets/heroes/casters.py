"""What the casting classes gain, level by level, with the SRD's subclass."""

from dataclasses import replace

from lastgasp.dice import Dice
from lastgasp.rules.content.effects import FLYING, HOUR
from lastgasp.rules.content.features.guarding import CuttingWords
from lastgasp.rules.content.features.lingering import OnFelling
from lastgasp.rules.content.features.passive import always
from lastgasp.rules.content.features.spells import ArcaneRecovery
from lastgasp.rules.content.features.talents import JackOfAllTrades
from lastgasp.rules.content.features.triggered import OnHit
from lastgasp.rules.content.features.weapons import OnItsTurn
from lastgasp.rules.content.oddities.afflictions import Destroys
from lastgasp.rules.content.oddities.bardic_inspiration import BardicDie
from lastgasp.rules.content.oddities.darkness import DEVILS_SIGHT
from lastgasp.rules.state.actions import Action, Area, Attack, Heal, Limit, Save, TempHP
from lastgasp.rules.state.conditions import FRIGHTENED
from lastgasp.rules.state.effects import Damage, Effect
from lastgasp.rules.state.feature import Feature
from lastgasp.rules.state.rolls import advantage
from lastgasp.sheets.heroes import wild_shape
from lastgasp.sheets.heroes.arming import PUSHED, with_attack
from lastgasp.sheets.heroes.classes import pact_slots, reached
from lastgasp.sheets.heroes.hero import Hero
from lastgasp.sheets.heroes.species import draconic_type
from lastgasp.sheets.heroes.triggers import rider, second_chance
from lastgasp.sheets.spells.changes import first_damage, with_first_effect, with_more
from lastgasp.sheets.spells.conjuring import familiar
from lastgasp.sheets.spells.spell import lasting, until_hurt

TURNED = until_hurt(replace(FRIGHTENED, incapacitated=True), "turned")
INNATE_SORCERY = Effect("innate sorcery", (advantage("spell-attack"),), spell_dc=1)
EVOCATIONS = {
    "Acid Arrow", "Burning Hands", "Chain Lightning", "Chromatic Orb", "Cone of Cold", "Delayed Blast Fireball",
    "Fire Bolt", "Fireball", "Freezing Sphere", "Ice Storm", "Lightning Bolt", "Meteor Swarm", "Ray of Frost",
    "Shatter", "Shocking Grasp", "Sunbeam", "Sunburst", "Thunderwave", "Vitriolic Sphere", "Wall of Fire",
    "Wall of Ice",
}  # fmt: skip
_DESTROYED_AT = {5: 0.5, 8: 1, 11: 2, 14: 3, 17: 4}


def _is_cantrip(spell: Action) -> bool:
    return spell.spell and not (spell.level or spell.needs or spell.sustains)


def _damage_type(spell: Action) -> str:
    first = first_damage(spell)
    return first.kind if first else ""


def _strikes(hero: Hero, name: str, kind: str, doubled: bool) -> None:
    """Divine Strike and Primal Strike. Any weapon will do, and so will a beast's claws."""
    if hero.named(name, gist="weapon attack hit extra damage d8"):
        more = Damage(Dice((8,) * (1 + doubled)), kind)
        hero.also(OnItsTurn(rider(name, Limit(name, per="turn"), more), weapons=()))


def _potent_spellcasting(hero: Hero, level: int) -> None:
    """In 2014 only domains outside the SRD have it, so it must be named."""
    name = "Potent Spellcasting"
    if not (
        hero.named(name, gist="wisdom modifier cantrip damage") or (level >= 7 and hero.modern and hero.chose(name))
    ):
        return
    wis = Dice((), hero.mod("wis"))
    hero.improves_spells(lambda it: _is_cantrip(it) and bool(_damage_type(it)), lambda it: with_more(it, wis))


def bard(hero: Hero, level: int) -> None:
    sides = 6 + 2 * reached(level, 5, 10, 15)
    die = lasting(Effect("bardic inspiration", oddity=BardicDie(sides)), HOUR)
    uses = Limit("Bardic Inspiration", max(1, hero.mod("cha")), "short rest" if level >= 5 else "long rest")
    hero.gains(Action("Bardic Inspiration", (die,), "bonus", "ally", range=60, limit=uses, barred="on itself"))
    if level >= 2:
        hero.gains(JackOfAllTrades(hero.proficiency // 2, only_skills=hero.modern))
        hero.kit.init_bonus += 0 if hero.modern else hero.proficiency // 2
    if hero.named("Cutting Words", coverage="partly"):  # against attack rolls, and not against damage
        hero.also(CuttingWords(Dice((sides,)), uses))
    if hero.modern and hero.named("Peerless Skill", coverage="partly"):  # a miss all the same still uses it
        hero.also(second_chance("Peerless Skill", Dice((sides,)), uses, attacks=True))


def cleric(hero: Hero, level: int) -> None:
    of_life = (level >= 3 or not hero.modern) and hero.chose("Disciple of Life")
    if of_life:
        hero.improves_spells(_heals, lambda spell: _as_disciple_of_life(spell, supreme=level >= 17))
    if hero.named("Blessed Healer"):
        hero.improves_spells(_heals, lambda it: replace(it, on_self=(*it.on_self, Heal(Dice((), 2 + it.slot)))))
    _potent_spellcasting(hero, level)
    _strikes(hero, "Divine Strike", "radiant", doubled=level >= 14)
    if level < 2:
        return
    uses = Limit("Channel Divinity", 2 + reached(level, 6, 18), back_on_short_rest=1)
    uses = uses if hero.modern else Limit("Channel Divinity", 1 + reached(level, 6, 18), "short rest")
    channel = Action("Channel Divinity", range=30, limit=uses, magical=True)
    turn = _turning(hero, level)
    around = Area("emanation", 30, spares_allies=True)
    hero.gains(replace(channel, name="Turn Undead", effects=(turn,), range=0, area=around, only_type="undead"))
    if hero.modern:
        spark = Dice((8,) * reached(level, 2, 7, 13, 18), hero.mod("wis"))
        sear = Save("con", hero.dc("wis"), (Damage(spark, "radiant"),), half=True)
        hero.gains(
            replace(channel, name="Divine Spark", effects=(Heal(spark),), aim="ally"),
            replace(channel, name="Divine Spark (harm)", effects=(sear,)),
        )
    if of_life:
        life = Heal(Dice((), 5 * level), as_needed=True, up_to_half=True)
        hero.gains(replace(channel, name="Preserve Life", effects=(life,), aim="ally", targets=12))


def _turning(hero: Hero, level: int) -> Save:
    turn = Save("wis", hero.dc("wis"), failure=(lasting(TURNED),))
    if level < 5 or not hero.earned("Sear Undead" if hero.modern else "Destroy Undead"):
        return turn
    if hero.modern:
        return replace(turn, damage=(Damage(Dice((8,) * max(1, hero.mod("wis"))), "radiant"),))
    rank = max(rank for gained, rank in _DESTROYED_AT.items() if level >= gained)
    return replace(turn, failure=(lasting(replace(TURNED, oddity=Destroys(rank))),))


def _heals(spell: Action) -> bool:
    first = spell.effects[0]
    return isinstance(first, Heal) and not first.as_needed and spell.slot > 0


def _as_disciple_of_life(spell: Action, supreme: bool) -> Action:
    spell = with_more(spell, Dice((), 2 + spell.slot))
    heal = spell.effects[0]
    if supreme and isinstance(heal, Heal):
        return with_first_effect(spell, replace(heal, dice=Dice((), heal.dice.maximum)))
    return spell


def druid(hero: Hero, level: int) -> None:
    _potent_spellcasting(hero, level)
    _strikes(hero, "Primal Strike", "thunder", doubled=level >= 15)
    if level < 2:
        return
    hero.gains(wild_shape.wild_shape(hero, level))
    uses = wild_shape.uses(hero, level)
    if hero.modern and not hero.block.srd_subclass:
        hero.gains(Action("Wild Companion", (familiar(hero.edition),), aim="self", limit=uses, magical=True))
    if hero.named("Land's Aid", coverage="partly"):  # without its healing
        thorns = Save("con", hero.dc("wis"), (Damage(Dice((6,) * reached(level, 3, 3, 10, 14)), "necrotic"),), True)
        hero.also(Action("Land's Aid", (thorns,), range=60, area=Area("sphere", 10, True), limit=uses, magical=True))


def sorcerer(hero: Hero, level: int) -> None:
    if hero.modern:
        twice = Limit("Innate Sorcery", 2)
        hero.gains(Action("Innate Sorcery", (lasting(INNATE_SORCERY),), "bonus", "self", limit=twice, magical=True))
    if level >= 6 and hero.chose("Elemental Affinity"):
        # Elemental Affinity adds to one roll, so a spell of several rays is left as it is.
        cha = Dice((), hero.mod("cha"))
        kind = draconic_type(hero, "Elemental Affinity", "Dragon Ancestor") or "fire"
        hero.improves_spells(lambda it: _damage_type(it) == kind and it.times == 1, lambda it: with_more(it, cha))
    if hero.named("Dragon Wings"):
        once = Limit("Dragon Wings") if hero.modern else None
        hero.also(Action("Dragon Wings", (lasting(FLYING, HOUR),), "bonus", "self", limit=once))


def warlock(hero: Hero, level: int) -> None:
    slot, count = pact_slots(level)
    if slot <= len(hero.block.slots):
        hero.kit.pact_slots = (slot, count)
    if level >= 2 and hero.chose("Agonizing Blast"):
        cha = Dice((), hero.mod("cha"))
        hero.improves_spells(lambda it: it.name == "Eldritch Blast", lambda it: with_more(it, cha))
    if level >= (3 if hero.modern else 1) and hero.chose("Dark One's Blessing"):
        blessing = TempHP(Dice((), max(1, hero.mod("cha") + level)))
        hero.gains(OnFelling("Dark One's Blessing", (blessing,)), coverage="partly")  # only after an attack roll
        hero.named("Dark One's Blessing", coverage="partly")
    if hero.named("Dark One's Own Luck"):
        name = "Dark One's Own Luck"
        uses = Limit(name, max(1, hero.mod("cha"))) if hero.modern else Limit(name, per="short rest")
        hero.also(second_chance(name, Dice((10,)), uses, saves=True))
    _invocations(hero)


def _invocations(hero: Hero) -> None:
    if hero.named("Repelling Blast", gist="push hit"):
        hero.improves_spells(
            lambda it: it.name == "Eldritch Blast",
            lambda blast: with_attack(blast, lambda attack: replace(attack, riders=(PUSHED,))),
        )
    if hero.named("Eldritch Mind", gist="advantage constitution saving concentration"):
        hero.also(always("Eldritch Mind", advantage("concentration-saves")))
    if hero.named(DEVILS_SIGHT, gist="see darkness"):
        hero.also(Feature(DEVILS_SIGHT, effect=Effect(DEVILS_SIGHT)))
    if hero.named("Fiendish Vigor", gist="false life temporary hit points"):
        life = TempHP(Dice((), 12) if hero.modern else Dice((4,), 4))
        hero.also(Action("Fiendish Vigor", (life,), aim="self", spell=True, level=1))
    if hero.named("Lifedrinker", coverage="partly" if hero.modern else "played", gist="hit d6 damage hit points"):
        more = Damage(Dice((6,)) if hero.modern else Dice((), max(1, hero.mod("cha"))), "necrotic")
        once = Limit("Lifedrinker", per="turn") if hero.modern else None
        hero.also(OnHit(rider("Lifedrinker", once, more), weapons=()))
    if hero.named("Pact of the Chain", coverage="partly", gist="familiar attack reaction"):  # without its attack
        chained = familiar(hero.edition, "Imp", "Pseudodragon", "Quasit", "Sprite")
        hero.also(Action("Find Familiar", (chained,), aim="self", spell=True))


def wizard(hero: Hero, level: int) -> None:
    hero.gains(ArcaneRecovery(level))
    if level >= 3 and hero.modern and hero.chose("Potent Cantrip"):
        hero.improves_spells(_is_cantrip, _as_potent_cantrip)
    elif hero.named("Potent Cantrip"):
        hero.improves_spells(lambda it: _is_cantrip(it) and it.attack is None, _as_potent_cantrip)
    if level >= (6 if hero.modern else 2) and hero.chose("Sculpt Spells"):
        hero.improves_spells(lambda it: it.name in EVOCATIONS, _sculpted)
    if level >= 10 and hero.chose("Empowered Evocation"):
        intelligence = Dice((), hero.mod("int"))
        hero.improves_spells(lambda it: it.name in EVOCATIONS, lambda it: with_more(it, intelligence))


def _as_potent_cantrip(cantrip: Action) -> Action:
    first = cantrip.effects[0]
    if isinstance(first, Attack):
        return with_first_effect(cantrip, replace(first, half_on_miss=True))
    return with_first_effect(cantrip, replace(first, half=True)) if isinstance(first, Save) else cantrip


def _sculpted(spell: Action) -> Action:
    return replace(spell, area=replace(spell.area, spares_allies=True)) if spell.area else spell
