"""A D&D Beyond character stores choices, not totals. This adds them up as the site does."""

from dataclasses import dataclass
from functools import cached_property

from lastgasp.rules.sheet import modifier
from lastgasp.rules.terms import ABILITIES
from lastgasp.sheets.readers.characters import proficiency_bonus
from lastgasp.sheets.readers.node import Node
from lastgasp.sheets.readers.phrases import ABILITY_NAMES

ABILITY_IDS: dict[int | None, str] = dict(enumerate(ABILITIES, 1))
_SCORE_LIMIT = 20


@dataclass(frozen=True)
class Modifier:
    """One rule from a species, class, feat or item, such as "bonus", "armor-class", 1."""

    kind: str
    subject: str
    value: int
    ability: str | None
    restricted: bool  # holds only sometimes, in words that the site does not apply either
    levels: int  # that a bonus per level counts
    item: Node | None = None


class Character:
    def __init__(self, data: Node) -> None:
        self.data = data
        self.classes = list(data["classes"])
        self.level = sum(each["level"].amount for each in self.classes)
        self.equipped = [item for item in data["inventory"] if item["equipped"]]
        self.modifiers = [*self._own_modifiers(), *self._item_modifiers()]
        self.proficiency = proficiency_bonus(self.level) + sum(m.value for m in self.find("bonus", "proficiency-bonus"))

    def find(self, kind: str, *subjects: str) -> list[Modifier]:
        return [each for each in self.modifiers if each.kind == kind and each.subject in subjects]

    def worth(self, each: Modifier) -> int:
        return each.value + (self.mod(each.ability) if each.ability else 0)

    def bonus(self, *subjects: str) -> int:
        return sum(self.worth(each) for each in self.find("bonus", *subjects) if not each.restricted)

    def mod(self, ability: str) -> int:
        return modifier(self.scores.get(ability, 10))

    def customised(self, kind: int, subject: int | None = None) -> Node:
        """What the player typed into one of the sheet's Customize boxes."""
        for box in self.data["characterValues"]:
            if box["typeId"].number == kind and subject in (None, box["valueId"].number):
                return box["value"]
        return Node()

    def level_in(self, name: str) -> int:
        return sum(each["level"].amount for each in self.classes if each["definition.name"].text.lower() == name)

    @cached_property
    def scores(self) -> dict[str, int]:
        base, extra, fixed = (
            {ABILITY_IDS.get(stat["id"].number): stat["value"].amount for stat in self.data[key]}
            for key in ("stats", "bonusStats", "overrideStats")
        )
        return {
            name: fixed.get(name) or self._score(name, base.get(name, 0), extra.get(name, 0))
            for name in ABILITIES
            if base.get(name) or fixed.get(name)
        }

    def _score(self, ability: str, base: int, extra: int) -> int:
        subject = f"{ABILITY_NAMES[ability]}-score"
        raised = [each.value for each in self.find("bonus", "ability-score-maximum") if each.ability in (ability, None)]
        limit = max(_SCORE_LIMIT + sum(raised), base)
        score = min(base + sum(each.value for each in self.find("bonus", subject)), limit) + extra
        score = max([score, *(each.value for each in self.find("set", subject))])
        return score + sum(each.value for each in self.find("stacking-bonus", subject))

    def _own_modifiers(self) -> list[Modifier]:
        """`isGranted` only tells a fixed modifier from a chosen one, so both count."""
        features = {feature["id"].number: (each, feature) for each in self.classes for feature in class_features(each)}
        options = {
            option["definition.id"].number: option["componentId"].number for option in self.data["options.class"]
        }
        replaced = {
            "race": {origin["affectedRacialTraitId"].number for origin in self.data["optionalOrigins"]} - {None},
            "class": {each["affectedClassFeatureId"].number for each in self.data["optionalClassFeatures"]} - {None},
        }
        found = []
        for source in ("race", "class", "background", "feat"):
            for node in self.data["modifiers"][source]:
                component, levels = node["componentId"].number, self.level
                if component in replaced.get(source, ()) or (source == "race" and self._left_to_background(node)):
                    continue
                owner = features.get(component) or features.get(options.get(component))
                if source == "class" and owner:
                    if not self._class_grants(*owner, node):
                        continue
                    levels = owner[0]["level"].amount
                found.append(_modifier(node, levels))
        return found

    def _class_grants(self, owner: Node, feature: Node, node: Node) -> bool:
        if feature["requiredLevel"].amount > owner["level"].amount:
            return False
        if len(self.classes) == 1 or owner["isStartingClass"]:
            return True
        # A second class brings only some of its proficiencies, and never its saving throws.
        starting_save = feature["requiredLevel"].amount <= 1 and node["subType"].text.endswith("-saving-throws")
        return node["type"].text != "proficiency" or not (starting_save or node["availableToMulticlass"].value is False)

    def _left_to_background(self, node: Node) -> bool:
        """With a 2024 background's ability scores, an older species gives none."""
        return node["subType"].text.endswith("-score") and bool(self._background_scores)

    @cached_property
    def _background_scores(self) -> list[Node]:
        feats = {each.number for grant in self.data["background.definition.grantedFeats"] for each in grant["featIds"]}
        return [
            node
            for node in self.data["modifiers.feat"]
            if node["componentId"].number in feats and node["subType"].text.endswith("-score")
        ]

    def _item_modifiers(self) -> list[Modifier]:
        listed: dict[int | None, list[Node]] = {}
        for node in self.data["modifiers.item"]:
            listed.setdefault(node["componentId"].number, []).append(node)
        found = []
        for item in self.equipped:
            definition = item["definition"]
            if definition["isConsumable"] or definition["filterType"].text in ("Potion", "Scroll"):
                continue
            for node in list(definition["grantedModifiers"]) or listed.pop(definition["id"].number, []):
                needs_attuning = node["requiresAttunement"] if "requiresAttunement" in node else definition["canAttune"]
                if item["isAttuned"] or not needs_attuning:
                    found.append(_modifier(node, self.level, item))
        return found


def class_features(owner: Node) -> list[Node]:
    """Those of the class and its subclass, at every level."""
    return [
        *owner["definition.classFeatures"],
        *owner["subclassDefinition.classFeatures"],
        *(feature["definition"] for feature in owner["classFeatures"]),
    ]


def _modifier(node: Node, levels: int, item: Node | None = None) -> Modifier:
    value = node["value"].number or node["fixedValue"].amount
    ability = ABILITY_IDS.get(node["statId"].number)
    return Modifier(
        node["type"].text, node["subType"].text, value, ability, bool(node["restriction"].text), levels, item
    )
