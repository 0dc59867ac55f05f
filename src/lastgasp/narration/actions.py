"""An action in one line, from its data: exactly what the program will do with it."""

from lastgasp.narration.words import count, listed
from lastgasp.rules import actions as a


def describe_action(action: a.Action) -> str:
    parts = [_effect(effect) for effect in (*action.effects, *action.on_self)]
    text = "; ".join(filter(None, parts))
    if action.area:
        text = f"{action.area.feet} ft {action.area.shape}, {text}"
    elif action.targets > 1:
        text = f"{count(action.targets, 'target')}, {text}"
    if action.times > 1:
        text = f"{action.times} × {text}"
    return text + (", with concentration" if action.concentration else "")


def _effect(effect: a.Effect) -> str:
    match effect:
        case a.Attack():
            reach = [f"reach {effect.reach} ft"] * (effect.reach > 5) + [f"range {effect.range} ft"] * (
                effect.range > 0
            )
            hit = ", ".join(filter(None, [_damage(effect.damage), *map(_effect, effect.riders)]))
            return ", ".join([f"{effect.bonus:+} to hit", *reach]) + (f": {hit}" if hit else "")
        case a.Save():
            failure = listed(list(filter(None, [_damage(effect.damage), *map(_effect, effect.failure)])))
            return f"DC {effect.dc} {effect.ability.title()} save or {failure}{' (half on a save)' * effect.half}"
        case a.Harm():
            return _damage(effect.damage)
        case a.Inflict():
            return effect.condition.name + _if(effect.when)
        case a.Cure():
            return f"ends {listed(effect.conditions)}"
        case a.Heal():
            return "heals from its pool" if effect.from_pool else f"heals {effect.dice}"
        case a.TempHP():
            return f"{effect.dice} temporary HP"
        case a.Stabilize():
            return "stabilizes"
        case a.Revive():
            return f"revives with {effect.hp} HP"
        case a.Aid():
            return f"+{effect.amount} HP and maximum"
        case a.Drain():
            return "lowers the HP maximum" if effect.lowers_maximum else "feeds on the damage"
        case a.Exhaust():
            return "exhaustion"
        case a.Slay():
            return f"kills at {effect.at_most} HP or fewer"
        case a.ExtraAction():
            return "an extra action"
    return ""


def _damage(damage: tuple[a.Damage, ...]) -> str:
    return " + ".join(
        f"{part.dice} {part.kind}".strip() + _if(part.when) + _if(part.unless, "unless") for part in damage
    )


def _if(when: a.When, word: str = "if") -> str:
    return f" ({word} {when.replace('-', ' ')})" if when else ""
