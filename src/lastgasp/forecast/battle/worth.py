"""A player's rough idea of what an action is worth, in tenths of a hit point.

These estimates only rank options, once for each pair of sheets. Chances and defences are asked of the rules.
"""

from functools import cache
from itertools import product
from statistics import fmean

from lastgasp.forecast.battle.moves import HP as HP
from lastgasp.forecast.battle.moves import as_chosen
from lastgasp.rules import Creature, Fate, Hit, Scene
from lastgasp.rules.content.effects import PHYSICAL
from lastgasp.rules.content.features.at_zero import Regeneration
from lastgasp.rules.content.features.monsters import Absorption, LegendaryResistance, Spellproof
from lastgasp.rules.content.oddities.afflictions import Confusion, Grovel, Torment
from lastgasp.rules.content.oddities.aura_of_life import Rallying
from lastgasp.rules.content.oddities.banishment import Away
from lastgasp.rules.content.oddities.bardic_inspiration import BardicDie
from lastgasp.rules.content.oddities.death_ward import DeathWard
from lastgasp.rules.content.oddities.mirror_image import Duplicates
from lastgasp.rules.content.oddities.quarry import Opening, Quarry
from lastgasp.rules.content.oddities.shifting import Shifting
from lastgasp.rules.content.oddities.swallowing import Inside
from lastgasp.rules.content.oddities.wards import Bond, Thorns
from lastgasp.rules.mechanics.saves import modify_save, save_test
from lastgasp.rules.state.actions import Action, Aid, Attack, Exhaust, Fell, Harm, Inflict, Outcome, Save, Slay, TempHP
from lastgasp.rules.state.d20 import Kind, Test
from lastgasp.rules.state.effects import Damage, Effect
from lastgasp.rules.state.hit import damage_taken
from lastgasp.rules.state.oddity import Oddity
from lastgasp.rules.state.rolls import ATTACKED, SAVE, SPELL_ATTACK, WEAPON_ATTACK, Modifier
from lastgasp.rules.state.terms import ADVANTAGE, DISADVANTAGE, SIZES, Ability

ROUNDS_AHEAD = 3  # how long anything that lasts is expected to matter
EXTRA_DICE = 0.3  # of a round: what Hunter's Mark and the like add
HITS = 1.3  # in a usual round
_ODD_SHARES: dict[type, float] = {
    DeathWard: 0.2, Rallying: 0.1, Thorns: 0.2, Opening: -0.1, Grovel: -0.2, Inside: -0.3, Torment: -0.3, Bond: -0.4,
    Confusion: -0.8, Away: -1, Shifting: -1,
}  # fmt: skip
_NO_DICE = Fate()


class Appraisal:
    """One action against one target. `theirs` and `own` are what the target and the actor deal in a round."""

    def __init__(self, action: Action, target: Creature, theirs: int, own: int) -> None:
        self.action = action
        self.target = target
        self.theirs = theirs
        self.own = own
        self.spellproof = any(isinstance(feature, Spellproof) for feature in target.sheet.features)

    def harm(self) -> int:
        """The damage that it can be expected to do."""
        return round(HP * self.action.times * self._harm(self.action.effects))

    def hindrance(self) -> int:
        """The damage that its conditions can be expected to prevent or to invite."""
        return round(self._hindrance(self.action.effects))

    def searing(self) -> int:
        """The regeneration that it can be expected to stop."""
        for feature, effect in product(self.target.sheet.features, self.action.effects):
            kinds = {part.kind for part in effect.damage} if isinstance(effect, Attack | Save | Harm) else set()
            if isinstance(feature, Regeneration) and kinds.intersection(feature.stopped_by):
                return round(HP * feature.amount * self._lands(effect))
        return 0

    def at_stake(self, save: Save) -> int:
        """How much worse it is to fail this save than to make it."""
        damage = self._damage(save.damage) / (2 if save.half else 1)
        return round(HP * (damage + self._harm(save.failure)) + self._hindrance(save.failure))

    def _harm(self, effects: tuple[Outcome, ...]) -> float:
        total = 0.0
        for effect in effects:
            lands = self._lands(effect)
            if isinstance(effect, Attack):
                total += lands * (self._damage(effect.damage, effect) + self._harm(effect.riders))
            elif isinstance(effect, Save):
                share = lands + (1 - lands) / 2 if effect.half else lands
                total += share * self._damage(effect.damage) + lands * self._harm(effect.failure)
            elif isinstance(effect, Harm) and effect.above_hp < self.target.max_hp:
                total += self._damage(effect.damage)
            elif isinstance(effect, Slay) and effect is self.action.effects[0] and effect.at_most:
                return min(effect.at_most, self.target.max_hp)
            elif isinstance(effect, Slay | Fell) and effect.at_most >= self.target.max_hp:
                total += self.target.max_hp
            elif isinstance(effect, Inflict) and effect.condition.damage_each_turn:
                total += lands * self._damage((effect.condition.damage_each_turn,))
        return total

    def _hindrance(self, effects: tuple[Outcome, ...]) -> float:
        total = 0.0
        for effect in effects:
            lands = self._lands(effect)
            if isinstance(effect, Attack):
                total += lands * self._hindrance(effect.riders)
            elif isinstance(effect, Save):
                shrugs = any(isinstance(feature, LegendaryResistance) for feature in self.target.sheet.features)
                total += lands * self._hindrance(effect.failure) / (4 if shrugs else 1)
            elif isinstance(effect, Exhaust):
                total += self.theirs * effect.levels / 3
            elif isinstance(effect, Inflict):
                condition = effect.condition
                escapes = self._saves(effect.save, effect.dc) if effect.save else 0
                marks = isinstance(condition.oddity, Quarry)
                a_round = EXTRA_DICE * self.own if marks else -share_of_a_round(condition, self.theirs) * self.theirs
                total += lands * a_round * _rounds(effect, escapes)
        return total

    def _lands(self, effect: Outcome) -> float:
        sheet = self.target.sheet
        if isinstance(effect, Attack):
            return 0 if self.action.spell and self.spellproof else _chance("attack", self.target.ac, effect.bonus, 0)
        if not isinstance(effect, Save | Inflict):
            return 1
        if effect.when or sheet.is_among(effect.spares) or SIZES.index(sheet.size) > SIZES.index(effect.max_size):
            return 0
        if isinstance(effect, Save):
            return 1 - self._saves(effect.ability, effect.dc, DISADVANTAGE * sheet.is_among(effect.hard_on))
        too_hardy = 0 < (effect.pool.average / 2 if effect.pool else effect.at_most_hp) < self.target.max_hp
        return 0 if too_hardy or {effect.condition.name, effect.unless_immune} & sheet.condition_immune else 1

    def _saves(self, ability: Ability, dc: int, edge: int = 0) -> float:
        """With Magic Resistance and the like."""
        target = self.target
        test = save_test(target, "", ability, dc)
        test.magical = self.action.spell or self.action.magical
        test.against_effect, test.edge = True, edge
        modify_save(target, test)
        for feature in target.sheet.features:
            feature.before_save(target, test, Scene(target.rules, _NO_DICE, watched=False))
        return 1 if test.magical and self.spellproof else _chance("save", dc, test.bonus, test.edge)

    def _damage(self, parts: tuple[Damage, ...], attack: Attack | None = None) -> float:
        quality = attack.quality if attack and attack.weapon else "magic"
        hits = [Hit({part.kind: round(HP * part.dice.average)}, quality=quality) for part in parts if not part.when]
        heals = {feature.kind for feature in self.target.sheet.features if isinstance(feature, Absorption)}
        healed = sum(amount for hit in hits for kind, amount in hit.amounts.items() if kind in heals)
        taken = [damage_taken(self.target, hit) for hit in hits if heals.isdisjoint(hit.amounts)]
        return max(0, sum(sum(it.values()) for it in taken) - healed) / HP


def benefit(effects: tuple[Outcome, ...], threat: int) -> int:
    """What a friend who deals `threat` a round gains from these effects."""
    total = 0.0
    for effect in effects:
        if isinstance(effect, Inflict):
            total += share_of_a_round(as_chosen(effect.condition), threat) * threat * _rounds(effect, 0)
            total += HP * sum(dice.average for dice in (effect.condition.heal, effect.condition.temp_hp) if dice) / 2
        elif isinstance(effect, Save) and effect.willing:
            total += benefit(effect.failure, threat)
        elif isinstance(effect, TempHP):
            total += HP * effect.dice.average / 2
        elif isinstance(effect, Aid):
            total += HP * effect.amount / 2
    return round(total)


@cache
def _chance(kind: Kind, dc: int, bonus: int, edge: int) -> float:
    test = Test("", kind, dc, bonus)
    test.edge = edge
    faces = range(1, 21)
    return fmean(test.read(first, second).passed for first, second in product(faces, faces if test.two_dice else [0]))


def _rounds(effect: Inflict, escapes: float) -> float:
    if effect.until == "standing" or effect.condition.ends_on in ("attack", "attacked"):
        return 1
    rounds = ROUNDS_AHEAD if effect.until == "removed" else min(ROUNDS_AHEAD, max(1, effect.turns))
    if effect.escape_dc or effect.condition.ends_on == "damage":
        escapes = max(escapes, 0.5)
    return sum((1 - escapes) ** later for later in range(rounds))


def share_of_a_round(effect: Effect, threat: int) -> float:
    """The part of a round's work that an effect gives its bearer, who deals `threat` in one, or takes away."""
    if effect.incapacitated:
        return -1.3 if effect.exposed else -1
    edges = {ADVANTAGE: 1, DISADVANTAGE: -1}
    attacks, attacked = Modifier(effect.rolls, WEAPON_ATTACK | SPELL_ATTACK), Modifier(effect.rolls, ATTACKED)
    saves = Modifier(effect.rolls, SAVE)
    each_turn = sum(dice.average for dice in (effect.heal_each_turn, effect.temp_hp_each_turn) if dice)
    added = sum(part.dice.average for part in effect.damage + effect.weapon_damage)
    share = (
        0.3 * edges.get(attacks.edge, 0)
        - 0.2 * edges.get(attacked.edge, 0)
        + 0.05 * (sum(attacks.dice) + effect.ac + 20 - effect.critical_on - attacked.flat - sum(attacked.dice) / 2)
        + 0.08 * attacks.flat
        + (0 if attacks.dice else 0.02 * (saves.flat + sum(saves.dice) / 2 + 4 * edges.get(saves.edge, 0)))
        + (EXTRA_DICE if effect.max_damage else min(EXTRA_DICE, HITS * HP * added / threat))
        + 0.08 * effect.spell_dc
        + 0.15 * len(set(effect.resists + effect.immune).intersection(PHYSICAL))
        + HP * (each_turn / 2 - effect.damage_taken) / threat
        + sum(0.5 if use == "one attack" else 1 for use in effect.extra_actions)
        - 0.8 * effect.no_action
        - 0.3 * effect.one_attack
        - 0.2 * effect.prone
        - 0.05 * (effect.no_speed + effect.half_speed + effect.no_reaction + effect.no_bonus_action)
        + _odd_share(effect.oddity)
    )
    return share / 2 if effect.when else share


def guard_from(effect: Effect) -> int:
    """The part of an enemy's blows that an effect takes off, in percent."""
    attacked = Modifier(effect.rolls, ATTACKED)
    resisted = len(set(effect.resists + effect.immune).intersection(PHYSICAL))
    return 35 * (attacked.edge == DISADVANTAGE) + 8 * effect.ac + 13 * resisted


def _odd_share(oddity: Oddity | None) -> float:
    match oddity:
        case BardicDie():
            return 0.01 * oddity.sides
        case Duplicates():
            return 0.1 * oddity.count
    return _ODD_SHARES.get(type(oddity), 0)
