"""What the classes that fight with weapons gain, level by level, with the SRD's subclass."""

from dataclasses import replace

from lastgasp.dice import Dice
from lastgasp.rules.content.effects import MINUTE, RAGING
from lastgasp.rules.content.features.at_zero import RelentlessRage
from lastgasp.rules.content.features.classes_defence import (
    AuraOfProtection,
    DeflectAttacks,
    Elusive,
    Evasion,
    HeroicWarrior,
    Indomitable,
    Renewal,
    SelfRestoration,
    Survivor,
    UncannyDodge,
)
from lastgasp.rules.content.features.classes_offence import (
    BrutalStrike,
    ColossusSlayer,
    CunningStrike,
    Frenzy,
    PreciseHunter,
    RadiantStrikes,
    Rage,
    RecklessAttack,
    Retaliation,
    SneakAttack,
    StudiedAttacks,
    StunningStrike,
)
from lastgasp.rules.content.features.fortune import SureHit
from lastgasp.rules.content.features.passive import always, danger_sense, improved_critical
from lastgasp.rules.content.features.spells import DivineSmite
from lastgasp.rules.content.features.talents import ReliableTalent
from lastgasp.rules.content.features.weapons import BrutalCritical
from lastgasp.rules.state.actions import (
    DASH,
    DISENGAGE,
    DODGE,
    Action,
    Area,
    Attack,
    Cost,
    Cure,
    ExtraAction,
    Heal,
    Inflict,
    Limit,
    Save,
    TempHP,
)
from lastgasp.rules.state.conditions import FRIGHTENED, INVISIBLE
from lastgasp.rules.state.effects import ALL_DAMAGE, Damage, Effect
from lastgasp.rules.state.feature import Feature
from lastgasp.rules.state.rolls import advantage, plus
from lastgasp.sheets.heroes.arming import TOPPLED, names, sweeping, with_attack
from lastgasp.sheets.heroes.classes import martial_arts_die, reached
from lastgasp.sheets.heroes.hero import Hero
from lastgasp.sheets.heroes.weapons import Weapon, wield
from lastgasp.sheets.spells import spell_actions
from lastgasp.sheets.spells.spell import lasting

STEADY = Effect("steady", (advantage("attack"),), ends_on="attack")
SHIFTING = Inflict(Effect("tactical shift", disengaged=True), "end", turns=0)
SURGED = Inflict(Effect("past its Action Surge"), "end", turns=0)
_OF_THE_MIND = ("charmed", "frightened")
ROOTED = Effect("standing still", no_speed=True)


def barbarian(hero: Hero, level: int) -> None:
    bonus = 2 + reached(level, 9, 16)
    rages = Limit("Rage", 2 + reached(level, 3, 6, 12, 17), back_on_short_rest=int(hero.modern))
    mindless = level >= 6 and hero.chose("Mindless Rage")
    rage = lasting(replace(RAGING, immune=_OF_THE_MIND) if mindless else RAGING, 10 * MINUTE if hero.modern else MINUTE)
    enters = (rage, Cure(_OF_THE_MIND)) if mindless else (rage,)
    hero.gains(Action("Rage", enters, "bonus", "self", limit=rages), Rage(bonus))
    if level >= 2:
        hero.gains(RecklessAttack(), danger_sense())
    if level >= 3 and hero.modern and hero.chose("Frenzy"):
        hero.gains(Frenzy(Dice((6,) * bonus)))
    if mindless:
        hero.kit.account("played", "Mindless Rage")
    melee = [weapon for weapon in hero.weapons if weapon.attack and weapon.attack.reach]
    if level >= (10 if hero.modern else 14) and melee and hero.chose("Retaliation"):
        hero.gains(Retaliation(melee[0]))
    if level >= 11:
        hero.gains(RelentlessRage(level))
    _brutality(hero, level, melee)


def _brutality(hero: Hero, level: int, melee: list[Action]) -> None:
    if melee and not hero.modern and hero.named("Frenzy", coverage="partly"):  # its exhaustion is left to the DM
        hero.also(replace(melee[0], name="Frenzy", cost="bonus", needs=RAGING.name))
    if level >= 7 and hero.earned("Feral Instinct"):
        hero.also(always("Feral Instinct", advantage("initiative")))
    if level >= 9 and not hero.modern and hero.earned("Brutal Critical"):
        hero.also(BrutalCritical("Brutal Critical", reached(level, 9, 13, 17)))
    if level >= 9 and hero.modern and hero.earned("Brutal Strike", "partly"):  # always a Hamstring Blow
        hero.also(BrutalStrike(Dice((10,) * reached(level, 9, 17))))
    if level >= 15 and not hero.modern:
        hero.earned("Persistent Rage")  # as no rage here needs attacks to keep it going
    if hero.modern and hero.named("Intimidating Presence"):
        dc, name = hero.dc("str"), "Intimidating Presence"
        fright = Save("wis", dc, failure=(lasting(FRIGHTENED, save="wis", dc=dc),))
        hero.also(Action(name, (fright,), "bonus", range=0, area=Area("emanation", 30, True), limit=Limit(name)))


def fighter(hero: Hero, level: int) -> None:
    winds = Limit("Second Wind", 2 + reached(level, 4, 10), back_on_short_rest=1)
    winds = winds if hero.modern else Limit("Second Wind", 1, "short rest")
    shift = (SHIFTING,) if level >= 5 and hero.modern and hero.earned("Tactical Shift") else ()
    hero.gains(Action("Second Wind", (Heal(Dice((10,), level)), *shift), "bonus", "self", limit=winds))
    if level >= 2:
        surges = Limit("Action Surge", reached(level, 2, 17), "short rest")
        surge = Action(
            "Action Surge", (ExtraAction("no magic" if hero.modern else "any"),), "free", "self", limit=surges
        )
        hero.gains(replace(surge, on_self=(SURGED,), barred="twice in a turn") if surges.uses > 1 else surge)
    if hero.modern and hero.named("Remarkable Athlete"):
        hero.also(always("Remarkable Athlete", advantage("initiative", "escapes")))
    if level >= 3 and hero.chose("Improved Critical"):
        hero.gains(improved_critical(20 - reached(level, 3, 15)))
    if level >= 9:
        hero.gains(Indomitable("Indomitable", Limit("Indomitable", reached(level, 9, 13, 17)), level * hero.modern))
    if level >= 10 and hero.modern and hero.chose("Heroic Warrior"):
        hero.gains(HeroicWarrior())
    if level >= 13 and hero.modern:
        hero.gains(StudiedAttacks())
    if level >= 18 and hero.chose("Survivor"):
        hero.gains(Survivor(5 + hero.mod("con")))
        if hero.modern and hero.earned("Defy Death", "partly"):  # an 18 or a 19 is no 20 here
            hero.also(always("Defy Death", advantage("death-saves")))


def monk(hero: Hero, level: int) -> None:
    die = martial_arts_die(level, hero.modern)
    empowered = level >= 6
    kind = "force" if empowered and hero.modern else "bludgeoning"
    fist = wield("Unarmed Strike", hero, Weapon(f"1d{die}", kind), magic=empowered)
    if all(weapon.name != fist.name for weapon in hero.weapons):
        hero.weapons.append(fist)
        hero.gains(fist)
    hero.gains(replace(fist, name="Martial Arts", cost="bonus"))
    if level < 2:
        return
    focus = Limit("Focus" if hero.modern else "Ki", level, "short rest")
    blows = 3 if level >= 10 and hero.modern else 2
    patient = DODGE.effects + DISENGAGE.effects if hero.modern else DODGE.effects
    flurry = replace(fist, name="Flurry of Blows", cost="bonus", times=blows, limit=focus)
    if hero.named("Open Hand Technique", coverage="partly"):  # always Topple
        topple = Save("dex", hero.dc("wis"), failure=(TOPPLED,))
        flurry = with_attack(flurry, lambda attack: replace(attack, riders=(topple,)))
    if hero.modern:
        hero.also(*(replace(move, name=f"Quick {move.name}", cost="bonus") for move in (DASH, DISENGAGE)))
    hero.gains(
        flurry,
        Action("Patient Defense", patient, "bonus", "self", limit=focus),
        Action("Step of the Wind", DASH.effects + DISENGAGE.effects, "bonus", "self", limit=focus),
    )
    if level >= 3:
        deflected = Dice((10,), hero.mod("dex") + level)
        name = "Deflect Attacks" if hero.modern else "Deflect Missiles"
        back = (Damage(Dice((die,) * (1 + hero.modern), hero.mod("dex"))),)
        thrown = Attack(hero.proficiency + hero.mod("dex"), back, reach=0, range=20, long_range=60)
        redirect = Action(name, (Save("dex", hero.dc("wis"), back) if hero.modern else thrown,), limit=focus)
        any_type = level >= 13 and hero.modern
        hero.gains(DeflectAttacks(name, deflected, any_type=any_type, ranged_only=not hero.modern, redirect=redirect))
    if level >= 5:
        hero.gains(StunningStrike(hero.dc("wis"), focus, hero.modern))
    if level >= 6 and hero.chose("Wholeness of Body"):
        name, wis = "Wholeness of Body", hero.mod("wis")
        if hero.modern:
            hero.gains(Action(name, (Heal(Dice((die,), wis)),), "bonus", "self", limit=Limit(name, max(1, wis))))
        else:
            hero.gains(Action(name, (Heal(Dice((), 3 * level)),), aim="self", limit=Limit(name)))
    if level >= 7:
        hero.gains(Evasion())
    _discipline(hero, level, focus, die)


def _discipline(hero: Hero, level: int, focus: Limit, die: int) -> None:
    if hero.modern and hero.earned("Uncanny Metabolism"):
        hero.also(Renewal("Uncanny Metabolism", focus, Dice((die,), level)))
    if level >= 7 and not hero.modern and hero.earned("Stillness of Mind"):
        hero.also(Action("Stillness of Mind", (Cure(_OF_THE_MIND),), aim="self"))
    if level >= 10 and hero.modern and hero.earned("Self-Restoration"):
        hero.also(SelfRestoration("Self-Restoration"))
    survivor = "Disciplined Survivor" if hero.modern else "Diamond Soul"
    if level >= 14 and hero.earned(survivor):
        hero.also(Indomitable(survivor, focus))
    if level >= 18 and hero.modern and hero.earned("Superior Defense"):
        all_but_force = tuple(kind for kind in ALL_DAMAGE if kind != "force")
        defense = lasting(Effect("superior defense", resists=all_but_force, ends_on="incapacitated"))
        hero.also(Action("Superior Defense", (defense,), "free", "self", limit=focus, spends=3))


def paladin(hero: Hero, level: int) -> None:
    cha = max(1, hero.mod("cha"))
    cost: Cost = "bonus" if hero.modern else "action"
    pool = Limit("Lay on Hands", 5 * level)
    hero.gains(Action("Lay on Hands", (Heal(Dice(), from_pool=True),), cost, "ally", limit=pool, magical=True))
    if level >= 2:
        hero.gains(DivineSmite(hero.edition))
    channel = Limit("Channel Divinity (paladin)", 2 + reached(level, 11), back_on_short_rest=1)
    sacred = Effect("sacred weapon", (plus(cha, "weapon-attack"),))
    if level >= 3 and hero.modern and hero.chose("Sacred Weapon"):
        in_melee = lasting(replace(sacred, when="melee"), 10 * MINUTE)
        hero.gains(Action("Sacred Weapon", (in_melee,), "free", "self", limit=channel, magical=True))
    elif hero.named("Sacred Weapon"):
        once = Limit(channel.name, per="short rest")
        hero.gains(Action("Sacred Weapon", (lasting(sacred),), aim="self", limit=once, magical=True))
    if level >= 9 and hero.modern and hero.earned("Abjure Foes", "partly"):  # they can still both move and act
        awe = Save("wis", hero.dc("cha"), failure=(lasting(replace(FRIGHTENED, ends_on="damage")),))
        hero.also(Action("Abjure Foes", (awe,), range=60, targets=cha, limit=channel, magical=True))
    if level >= 14 and hero.modern and hero.earned("Restoring Touch"):
        ailments = Cure(("blinded", *_OF_THE_MIND, "deafened", "paralyzed", "stunned"))
        hero.also(Action("Restoring Touch", (ailments,), "bonus", "ally", limit=pool, spends=5, magical=True))
    # These two guard the paladin, and leave those beside them to the DM.
    if level >= 10 and hero.earned("Aura of Courage", "partly"):
        hero.also(Feature("Aura of Courage", effect=Effect("Aura of Courage", immune=("frightened",))))
    if hero.named("Aura of Devotion", coverage="partly"):
        hero.also(Feature("Aura of Devotion", effect=Effect("Aura of Devotion", immune=("charmed",))))
    if level >= 6:
        hero.gains(AuraOfProtection(cha, 30 if level >= 18 else 10))
    if level >= 11:
        hero.gains(RadiantStrikes())


def ranger(hero: Hero, level: int) -> None:
    if level >= 3 and (hero.chose("Colossus Slayer") or _has_not_said_which_prey(hero)):
        hero.gains(ColossusSlayer())
    if hero.weapons and hero.named("Horde Breaker", gist="another attack weapon creature"):
        sweeping(hero, "Horde Breaker", hero.weapons[0], names(hero.weapons), "attack")
    if not hero.modern:
        return
    wis = max(1, hero.mod("wis"))
    if level >= 10 and hero.earned("Tireless"):
        hero.also(Action("Tireless", (TempHP(Dice((8,), wis)),), aim="self", limit=Limit("Tireless", wis)))
    if level >= 14 and hero.earned("Nature's Veil"):
        hero.also(
            Action("Nature's Veil", (Inflict(INVISIBLE, "end"),), "bonus", "self", limit=Limit("Nature's Veil", wis))
        )
    # Favored Enemy casts the mark without a slot. Slots are for when those castings run out.
    mark, again = spell_actions("Hunter's Mark", replace(hero.caster("wis"), slots=())) or []
    free = Limit("Favored Enemy", 2 + reached(level, 5, 9, 13, 17))
    with_slots = tuple(replace(mark, slot=slot) for slot, count in enumerate(hero.block.slots, 1) if count)
    hero.gains(replace(mark, limit=free, upcasts=with_slots), again)
    if level >= 17:
        hero.gains(PreciseHunter())


def _has_not_said_which_prey(hero: Hero) -> bool:
    return not hero.names.keys() & {"horde breaker", "giant killer"} and hero.named("Hunter's Prey")


def rogue(hero: Hero, level: int) -> None:
    dice = Dice((6,) * ((level + 1) // 2))
    # From level 11 it should bring two effects at once.
    cunning = level >= 5 and hero.modern and hero.earned("Cunning Strike", "played" if level < 11 else "partly")
    hero.gains(CunningStrike(dice, hero.dc("dex")) if cunning else SneakAttack(dice))
    if level >= 2:
        hero.gains(*(replace(move, name=f"Cunning {move.name}", cost="bonus") for move in (DASH, DISENGAGE)))
        if hero.named("Cunning Action", coverage="partly"):  # which then answers for Hide
            hero.verdicts["hiding"] = "by-hand"
    if level >= 3 and hero.modern:
        aim = (Inflict(STEADY, "end", turns=0), Inflict(ROOTED, "end", turns=0))
        hero.gains(Action("Steady Aim", aim, "bonus", "self", standing_still=True))
    if level >= 5:
        hero.gains(UncannyDodge())
    if level >= 7:
        hero.gains(Evasion())
    if level >= (7 if hero.modern else 11):
        hero.gains(ReliableTalent(hero.proficiency))
    if level >= 18:
        hero.gains(Elusive())
    if level >= 20 and hero.earned("Stroke of Luck"):
        hero.also(SureHit("Stroke of Luck", Limit("Stroke of Luck", per="short rest"), as_twenty=hero.modern))
