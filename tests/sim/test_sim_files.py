import pickle

import pytest
from simulated import EXAMPLES, brute

from lastgasp.errors import LastGaspError
from lastgasp.forecast.sim import Tactics, encounter_from, read_encounter, to_yaml
from lastgasp.rules import ruleset
from lastgasp.sheets.readers import load_yaml

MIXED = """
Name: The ford
edition: 2014
tactics: {Temper: Ruthless, ration: 3}
party:
  - Cleric 5
  - {class: fighter 3 / wizard 2, name: Wren, hp: 12/40, exhaustion: 1}
  - {monster: wolf, hero: no}
foes:
  - 2 x ogres
  - 8 goblin minions
  - {monster: troll, name: Old Tusk, hp: 120, ac: 17}
  - {monster: ogre, hp: 30}
  - {class: rogue 3}
"""


def test_an_encounter_is_read_as_people_write_it():
    ford = encounter_from(load_yaml(MIXED))
    assert (ford.name, ford.edition, ford.tactics) == ("The ford", 2014, Tactics(temper="ruthless", ration=3))
    cast = {creature.name: creature for creature in ford.scene(ruleset()).creatures.values()}
    assert (cast["Wren"].hp, cast["Wren"].max_hp, cast["Wren"].exhaustion) == (12, 40, 1)
    assert [cast[f"Ogre {number}"].max_hp for number in (1, 2, 3)] == [59, 59, 30]
    assert cast["Goblin 8"].minion and not cast["Ogre 1"].minion
    assert (cast["Old Tusk"].ac, cast["Old Tusk"].sheet.undying) == (17, True)
    assert [name for name, creature in cast.items() if creature.hero] == ["Cleric 5", "Wren"]


@pytest.mark.parametrize("text", [MIXED, *(path.read_text("utf-8") for path in sorted(EXAMPLES.glob("*troll*.yaml")))])
def test_an_encounter_survives_yaml_and_pickle(text):
    read = encounter_from(load_yaml(text))
    assert encounter_from(load_yaml(to_yaml(read))) == read == pickle.loads(pickle.dumps(read))


def test_monsters_are_written_by_name():
    assert "{monster: Ogre, count: 2}" in to_yaml(read_encounter(EXAMPLES / "troll-bridge.yaml"))


def test_files_are_found_beside_the_encounter(tmp_path):
    (tmp_path / "kira.yaml").write_text("name: Kira\nhp: 30\nac: 16\n")
    text = "party: [kira.yaml]\r\nfoes: [{file: kira.yaml, name: Double, hp: 9, count: 2}]\r\n"
    (tmp_path / "fight.yaml").write_bytes(text.encode("utf-8-sig"))
    read = read_encounter(tmp_path / "fight.yaml")
    assert (read.party[0].block.hero, read.party[0].block.max_hp) == (True, 30)
    assert (read.foes[0].block.name, read.foes[0].block.max_hp, read.foes[0].count) == ("Double", 9, 2)


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"foes": []}, "no one under 'foes'"),
        ({"foe": ["ogre"]}, "Did you mean 'foes'"),
        ({"foes": ["ogre", "trol1"]}, "In foes, entry 2"),
        ({"foes": ["0 ogre"]}, "from 1 to 200"),
        ({"foes": ["999999999 ogre"]}, "from 1 to 200"),
        ({"foes": ["150 ogre", "150 wolf"]}, "200 at most"),
        ({"foes": ["ogre"] * 5000}, "200 at most"),
        ({"foes": [7]}, "is not a creature"),
        ({"foes": [brute("X", count=1.5)]}, "whole number"),
        ({"foes": [brute("X", minion="maybe")]}, "true or false"),
        ({"foes": [brute("X", init=12)]}, "init_bonus"),
        ({"foes": [brute("X", hp="50/40")]}, "1 to 40 HP"),
        ({"foes": ["ogre.json"]}, "cannot be read from here"),
        ({"party": ["cleric 25"]}, "1 to 20"),
        ({"tactics": "clever"}, "No tactics are called"),
        ({"tactics": {"temper": "cross"}}, "merciful, typical or ruthless"),
        ({"tactics": {"ration": 0}}, "from 1 to 12"),
        ({"edition": 2000}, "2024 or 2014"),
    ],
)
def test_a_bad_encounter_is_refused_with_the_reason(changes, says):
    with pytest.raises(LastGaspError, match=says):
        encounter_from({"party": ["cleric 5"], "foes": ["ogre"], **changes})
