"""The command language, a module to a topic. Importing this declares them all, in the order that help lists them."""

from importlib import import_module

TOPICS = {
    "creatures": "Creatures",
    "fight": "The fight",
    "hit_points": "Damage and healing",
    "rolls": "Dice and choices",
    "actions": "Actions and Measures",
    "conditions": "Conditions",
    "resting": "After the fight",
    "encounter": "Saved encounters",
    "prepared": "Prepared and paused fights",
    "rulings": "The DM's last word",
    "looking": "Looking things up",
}

for _topic in TOPICS:
    import_module(f"{__name__}.{_topic}")
