"""Rolling damage, before the target has any say in it."""

from lastgasp.dice import Dice
from lastgasp.rules.mechanics.circumstances import holds
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.effects import Damage
from lastgasp.rules.state.events import RolledDamage
from lastgasp.rules.state.scene import Scene
from lastgasp.rules.state.terms import When


def roll_damage(
    roller: Creature,
    target: Creature,
    damage: tuple[Damage, ...],
    scene: Scene,
    circumstances: tuple[When, ...] = (),
    critical: bool = False,
    maximised: bool = False,
    weakens: bool = True,  # false where the roller is only the victim
) -> dict[str, int]:
    amounts: dict[str, int] = {}
    for part in damage:
        if part.when and not holds(part.when, roller, target, circumstances):
            continue
        if part.unless and holds(part.unless, roller, target, circumstances):
            continue
        if part.max_size and target.sheet.is_larger_than(part.max_size):
            continue
        dice = part.dice.doubled() if critical else part.dice
        # Ruling: maximum damage covers all of the attack's dice, critical ones too.
        if maximised or not dice.sides:
            total = dice.maximum
        else:
            total = (
                _empowered(roller, dice, part.rerolls, scene)
                if part.rerolls
                else scene.fate.roll(roller, dice, "damage")
            )
        if scene.watched and (dice.sides or amounts):
            scene.tell(RolledDamage(roller, target, dice, part.kind, total, maximised))
        so_far = amounts.get(part.kind, 0) if len(damage) > 1 else 0
        amounts[part.kind] = so_far + total if total > 0 else so_far
    if weakens and roller.in_force().damage_penalties and amounts:
        _weaken(roller, amounts, scene)
    return amounts


def _empowered(roller: Creature, dice: Dice, rerolls: int, scene: Scene) -> int:
    """Ruling: the lowest dice are rolled again, of those that are below their average."""
    faces, total = scene.fate.faces(roller, dice, "damage")
    low = sorted([(face, at) for at, face in enumerate(faces) if 2 * face <= dice.sides[at]])
    return total + rolled_again(roller, dice, faces, [at for _, at in low[:rerolls]], "damage, rolled again", scene)


def rolled_again(roller: Creature, dice: Dice, faces: list[int], which: list[int], why: str, scene: Scene) -> int:
    """What is gained by rolling some of the dice again, given by their places."""
    if not which:
        return 0
    again = scene.fate.roll(roller, Dice(tuple([dice.sides[at] for at in which])), why)
    return again - sum([faces[at] for at in which])


def _weaken(roller: Creature, amounts: dict[str, int], scene: Scene) -> None:
    """Ruling: a penalty to damage rolls comes off the first type of damage."""
    for name, dice in roller.in_force().damage_penalties:
        kind = next(iter(amounts))
        amounts[kind] = max(0, amounts[kind] - (scene.fate.roll(roller, dice, name) if dice.sides else dice.bonus))
