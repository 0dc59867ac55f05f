"""Figures with their intervals, as the page writes them."""

from lastgasp.forecast.sim import Estimate

MEASURE_NAMES = {
    "dash": "Dash and Disengage",
    "plus5": "+5",
    "reroll": "Reroll",
    "max-damage": "Maximum damage",
    "action": "Extra action",
    "slot": "Spell slot",
}
HABIT_NAMES = {"nothing": "Buying nothing", "careful": "Buying carefully", "reckless": "Buying recklessly"}
BASE_NAMES = {"standard": "with death saves", "desperation": "with Desperation"}
VARIANT_NAMES = {
    "standard": "Standard rules",
    "heroes only": "Desperation for heroes only",
    "everyone": "Desperation for everyone",
    "foes flee": "For everyone, and beaten foes flee",
}
STAMINA_NAMES = {
    "anything": "Any of these",
    "hit_dice": "A hero has no Hit Dice",
    "slots": "A caster has no slots",
    "hp": "A hero must go on Bloodied",
    "lives": "A hero dies",
}


def offer_name(offer: str) -> str:
    measure, _, cost = offer.partition(" for ")
    return f"{MEASURE_NAMES[measure]} (cost {cost})"


def amount(figure: Estimate, unit: str = "", digits: int = 1) -> str:
    return _bracketed(figure, 1, f"z.{digits}f", unit)


def change(figure: Estimate, unit: str = "", digits: int = 1) -> str:
    return _bracketed(figure, 1, f"+z.{digits}f", unit)


def share(figure: Estimate) -> str:
    return _bracketed(figure, 100, ".0f", "%")


def points(figure: Estimate, unit: str = "") -> str:
    """A difference between two chances."""
    return _bracketed(figure, 100, "+z.1f", unit)


def _bracketed(figure: Estimate, scale: int, form: str, unit: str) -> str:
    mean, low, high = (format(scale * it, form).replace("-", "−") for it in (figure.mean, figure.low, figure.high))
    return f"{mean}{unit} ({low} to {high})"
