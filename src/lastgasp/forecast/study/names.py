"""What the page, its charts and its advice call things."""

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
