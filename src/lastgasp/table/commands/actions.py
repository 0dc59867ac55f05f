"""What creatures do on their turns: attacks, spells, Regroup, Desperate Measures and Inspiration."""

from dataclasses import replace

from lastgasp.rules import measures
from lastgasp.rules.dying import desperation
from lastgasp.rules.mechanics import acting, economy, escaping, turns
from lastgasp.rules.mechanics.first_aid import give_first_aid
from lastgasp.rules.state.actions import COMMON_ACTIONS, Action
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.events import Used
from lastgasp.rules.state.ground import AT_RANGE, TOE_TO_TOE, Situation
from lastgasp.rules.state.refusals import NotInspired, Threatened, WrongType
from lastgasp.table import melee
from lastgasp.table.command import command
from lastgasp.table.commands.engagements import break_off
from lastgasp.table.names import BadCommand, ambiguous, closest, one_of, unknown
from lastgasp.table.offers import is_hostile
from lastgasp.table.play import Play
from lastgasp.table.redo import has_just_failed, redo_with_inspiration, redo_with_measure
from lastgasp.table.seats import may_attack
from lastgasp.table.state import Progress
from lastgasp.table.words import Words, whole_number

_MEASURE_SPELLINGS = {"+5": "plus5", "maxdamage": "max-damage", "disengage": "dash"}
_COVER = {"half": 2, "three-quarters": 5}


def actions_of(creature: Creature) -> dict[str, Action]:
    common = () if creature.is_hazard else COMMON_ACTIONS
    return {action.name: action for action in (*common, *creature.sheet.actions)}


@command(
    "use NAME ACTION [on NAMES] [adv] [dis] [flanked|alone] [crowded] [charge] [subdue] [roll]"
    " [slot=N] [points=N] [feet=N] [cover=half]",
    "use troll rend on Kira",
    "attack",
    players=True,
    made_for=("turn",),
)
def use(play: Play, words: Words) -> None:
    """Make an attack, cast a spell or use a feature from the sheet. With "roll", the computer rolls its dice."""
    words.reaches_offstage = True
    actor = play.own(words.creature(then=bool))
    words.reaches_offstage = False
    lairs = {name: lair for lair in turns.lairs_of(actor, play.scene) for name in actions_of(lair)}
    offered = {name: actions_of(lair)[name] for name, lair in lairs.items()} | actions_of(actor)
    action = _action(actor, offered, words)
    if action.name not in actions_of(actor):
        actor = lairs[action.name]
    if slot := words.number_option("slot", 1, 9):
        action = _upcast(action, slot)
    by_computer = words.flag("roll")
    alone = words.flag("alone")
    situation = _situation(words, action)
    points = words.number_option("points") or 0
    words.skip("on", "at")
    # A name may come twice, to take two of three rays.
    targets = words.creatures(repeats=action.times > 1) if words else []
    if not targets and action.aim != "self" and action.effects and action.area is None:
        raise words.lacks(f"a target for {action.name}")
    if is_hostile(action) or any(target.side != actor.side for target in targets):
        may_attack(play)

    if action.attack and targets and not alone and melee.has_an_ally_at(play.state, actor, targets[0]):
        situation = replace(situation or play.scene.ground.situation(actor, targets[0], action.attack), ally_near=True)

    if any(target is not actor for target in targets):
        play.reveal(actor)
    immune = [it for it in targets if _is_secretly_immune(play, it, action)]
    targets = [it for it in targets if it not in immune]
    if immune and not targets:
        _waste(play, actor, action, immune)
        return
    already = len(play.scene.owed)
    acting.use(actor, action, targets, play.scene, situation, points)
    melee.note(play.state, actor, action, targets, situation)
    if by_computer:
        play.state.progress.update({owed.id: Progress(auto=True) for owed in play.scene.owed[already:]})


def _is_secretly_immune(play: Play, target: Creature, action: Action) -> bool:
    """A refusal would tell a player for nothing that the innkeeper is no humanoid."""
    is_secret = play.seat is not None and not play.is_open(target)
    return is_secret and action.area is None and isinstance(acting.why_not_on(target, action), WrongType)


def _waste(play: Play, actor: Creature, action: Action, targets: list[Creature]) -> None:
    play.scene.refuse(acting.why_not(actor, action, play.scene))
    play.scene.tell(Used(actor, action, targets))
    economy.pay(actor, action, action.spends, play.scene)
    play.say("Nothing comes of it.", actor)
    play.say(str(acting.why_not_on(targets[0], action)), tone="dm")


def _action(actor: Creature, actions: dict[str, Action], words: Words) -> Action:
    if not words:
        raise words.lacks(f"one of {actor.name}'s actions: {', '.join(actions)}")
    for length in range(min(len(words.rest), 8), 0, -1):
        typed = " ".join(word.text for word in words.rest[:length])
        if found := closest(typed, actions):
            if len(found) > 1:
                raise ambiguous(typed, found)
            del words.rest[:length]
            return actions[found[0]]
    raise unknown(words.peek(), actions, f"action of {actor.name}'s called")


def _upcast(action: Action, slot: int) -> Action:
    for version in (action, *action.upcasts):
        if version.slot == slot:
            return version
    raise BadCommand(f"{action.name} cannot be cast with a level {slot} slot here. Leave out slot=, or name another.")


def _situation(words: Words, action: Action) -> Situation | None:
    """What the DM says of the battlefield; None if nothing."""
    usual = AT_RANGE if action.attack and not action.attack.reach else TOE_TO_TOE
    feet, cover = words.option("feet"), words.option("cover")
    said = Situation(
        feet=whole_number(feet, "feet", 0, 5000) if feet else usual.feet,
        ally_near=words.flag("flanked"),
        crowded=words.flag("crowded"),
        charged=words.flag("charge"),
        cover=_COVER[one_of(cover, _COVER, "cover")] if cover else 0,
        edge=words.edge(),
        subdue=words.flag("subdue"),
    )
    if said == usual and not feet:
        return None
    return said if feet or action.attack else replace(said, feet=0)


@command("cast NAME LEVEL", "cast Wren 2", players=True)
def cast(play: Play, words: Words) -> None:
    """Expend a spell slot."""
    caster = play.own(words.creature(then=str.isdigit))
    economy.cast(caster, words.number("The slot's level", 1, 9), play.scene)


@command("escape NAME", "escape Kira", players=True, made_for=("turn",))
def escape(play: Play, words: Words) -> None:
    """Spend the action on a check to escape a grapple or a web."""
    escaping.try_escape(play.own(words.creature()), play.scene)


@command("first-aid NAME on NAME", "first-aid Wren on Kira", players=True, made_for=("turn",))
def first_aid(play: Play, words: Words) -> None:
    """Spend the action on a Medicine check to stabilize someone."""
    helper = play.own(words.creature(then=bool))
    words.skip("on", "to", "for")
    give_first_aid(helper, words.creature(), play.scene)


@command("regroup NAME [DIE] [away]", "regroup Kira", players=True, made_for=("turn",))
def regroup(play: Play, words: Words) -> None:
    """In Desperation and out of reach, spend the action and a Hit Die to regain HP. "away" breaks off first."""
    away = words.flag("away")
    creature = play.own(words.creature())
    if away or (play.seat is not None and not melee.is_plainly_threatened(play.state, creature)):
        break_off(play, creature)
    if melee.threats(play.state, creature) and not desperation.why_no_regroup(creature, play.scene):
        play.scene.refuse(Threatened(creature))
    desperation.regroup(creature, play.scene, words.hit_die())
    play.say(f"{creature.name} Regroups.", creature)


@command(
    "measure NAME MEASURE [LEVEL | last]",
    "measure Kira plus5 last",
    players=True,
    made_for=("turn", "dice"),
)
def measure(play: Play, words: Words) -> None:
    """Buy a Desperate Measure with marks. With "last", +5 or a reroll redoes the hero's last d20 test here."""
    hero = play.own(words.creature(then=bool))
    sold = {it.name: it for it in measures.measures_of(play.scene.rules)}
    typed = words.take(f"a Measure: {', '.join(sold)}").casefold().replace(" ", "-").replace("’", "'")
    while words and any(name.startswith(f"{typed}-{words.peek().casefold()}") for name in sold):
        typed += f"-{words.take('a Measure').casefold()}"
    chosen = sold.get(typed) or sold[one_of(_MEASURE_SPELLINGS.get(typed, typed), sold, "Measure")]
    if chosen.redoes_a_test and words.skip("last"):
        redo_with_measure(play, hero, chosen)
    else:
        level = words.number("The slot's level", 1, 9) if chosen.benefit == "slot" else 0
        measures.buy(hero, chosen.name, play.scene, level)


@command("inspire NAME [by=NAME]", "inspire Wren", players=True)
def inspire(play: Play, words: Words) -> None:
    """Give Heroic Inspiration. With by=, as always for a player, it is passed on from one who has it."""
    creature = words.creature()
    named = words.option("by")
    giver = play.own(words.named(named, groups=False)[0]) if named else play.scene.creatures.get(play.seat or 0)
    if giver:
        if not giver.inspired:
            raise NotInspired(giver)
        if creature.side != "party" or creature not in measures.open_to_inspiration(giver, play.scene):
            raise BadCommand("Heroic Inspiration can go to a living friend who lacks it. Choose another.")
        giver.inspired = False
    measures.inspire(creature, play.scene, by=giver)


@command("reroll NAME [last [d20] | away]", "reroll Wren last", "inspiration", players=True, made_for=("turn", "dice"))
def reroll(play: Play, words: Words) -> None:
    """Spend Heroic Inspiration: on a test just failed here, the lowest die of the "last" roll, or one made "away"."""
    creature = play.own(words.creature())
    if not creature.inspired and not play.scene.overruling:
        raise NotInspired(creature)
    if words.skip("last"):
        redo_with_inspiration(play, creature, d20_only=words.skip("d20"))
    elif not words.skip("away") and has_just_failed(play.state, creature.id):
        redo_with_inspiration(play, creature, d20_only=True)
    else:
        measures.spend_inspiration(creature, play.scene)
        play.say("It is for a die that has not been entered here, so nothing here changes.", creature)
