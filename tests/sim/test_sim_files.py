import pickle
from random import Random

import pytest
from simulated import EXAMPLES, brute

from lastgasp.errors import LastGaspError
from lastgasp.forecast.day import day_from, simulate_day
from lastgasp.forecast.sim import Tactics, encounter_from, read_encounter, roll_call, simulate, to_yaml
from lastgasp.rules import ruleset
from lastgasp.sheets.bestiary import monsters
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
        ({"foes": ["99999999999 ogre"]}, "from 1 to 200"),
        ({"foes": ["1 000 ogre"]}, "is not a creature"),
        ({"foes": [{"monster": "ogre", "count": 2, "Count": 3}]}, "given twice"),
        ({"steps": ["ogre"]}, "lastgasp day"),
        ({"name": ["The ford"]}, "quotes"),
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


def sides_of(folder, text):
    (folder / "fight.yaml").write_text(text, "utf-8")
    read = read_encounter(folder / "fight.yaml")
    return roll_call(read.party), roll_call(read.foes)


@pytest.mark.parametrize("typed", ["2 ogre", "2x ogre", "2 × Ogres", "2×ogre", "ogre x2", "Ogre × 2", "\uff12 ogre"])
def test_a_count_can_be_written_as_people_write_it(typed):
    assert roll_call(encounter_from({"party": "cleric 5", "foes": [typed]}).foes) == "2 × Ogre"


def test_two_heroes_on_one_line_are_not_one_with_two_classes(tmp_path):
    text = "party:\n  - fighter 5, cleric 5\n  - rogue 1 / wizard 1\nfoes: |\n  ogre\n  2 wolf\n"
    party, foes = sides_of(tmp_path, text)
    assert party.startswith("Fighter 5, Cleric 5, Rogue 1") and party.count(",") == 2 and foes == "Ogre, 2 × Wolf"


@pytest.mark.parametrize("key", ["HP", "max_hp", "Hit Points"])
def test_wounds_are_kept_however_the_key_is_spelled(key):
    assert encounter_from({"party": [{"class": "cleric 5", key: "12/44"}], "foes": "ogre"}).party[0].hp == 12


@pytest.mark.parametrize(
    ("entry", "foes"),
    [
        ("lair\\boss.yaml", "Boss"),
        ("3 lair/boss.yaml", "3 × Boss"),
        ("2 bosses,  old.yaml", "Old"),
        ("lair/raid.yaml", "Boss, 2 × Ogre (minions)"),
        ("gang.yaml", "3 × Thug"),
    ],
)
def test_a_file_keeps_its_counts_and_is_found_as_it_was_typed(tmp_path, entry, foes):
    (tmp_path / "lair").mkdir()
    (tmp_path / "lair/boss.yaml").write_text("name: Boss\nhp: 50\nac: 14\n")
    (tmp_path / "lair/raid.yaml").write_text("party: [rogue 1]\nfoes: [boss.yaml, 2 ogre minions]\n")
    (tmp_path / "2 bosses,  old.yaml").write_text("name: Old\nhp: 50\nac: 14\n")
    (tmp_path / "gang.yaml").write_text("name: Thug\nhp: 9\nac: 11\ncount: 3\n")
    assert sides_of(tmp_path, f"party: [cleric 5]\nfoes:\n  - {entry}\n")[1] == foes


def test_a_file_cannot_include_itself(tmp_path):
    with pytest.raises(LastGaspError, match="lending its own"):
        sides_of(tmp_path, "party: [cleric 5]\nfoes: [fight.yaml]\n")


@pytest.mark.parametrize("name", ["“Ash”", "No", "010", "=1+1 | <img src=x> [b] 😀", "a: b, #c"])
def test_any_name_survives_being_written_out(name):
    read = encounter_from({"name": name, "party": [brute(name)], "foes": [{"monster": "ogre", "name": name}]})
    assert encounter_from(load_yaml(to_yaml(read))) == read


ODD = [None, True, -1, 0, 201, 10**17, 1.5, float("nan"), "", "²", "9" * 5000, "1d4-100", "5/0", "a\0.json", [], [[]]]
ODD += [{}, {1: 2}, "2 3 ogre", "3 minions", "short rest", "x" * 300 + ".yaml", "\x1b[2J", "1/1", "brawl", "2 wolf"]


def spoiled(data, draw):
    if not (isinstance(data, dict | list) and data) or draw.random() < 0.1:
        return draw.choice(ODD)
    twin = data.copy()
    key = draw.choice(list(data) if isinstance(data, dict) else range(len(data)))
    twin[key] = spoiled(data[key], draw)
    return twin


def test_a_spoiled_encounter_or_day_is_played_or_refused_in_a_short_plain_message(tmp_path):
    party = ["rogue 1", brute("Kira", hp="9/12", exhaustion=1, hero=True)]
    foes = ["2 rat", {"monster": "wolf", "count": 1, "minion": True}]
    common = {"name": "X", "edition": 2024, "party": party, "tactics": {"temper": "ruthless", "distance": 30}}
    kinds = [
        ({**common, "foes": foes}, encounter_from, simulate),
        ({**common, "ration": 1, "steps": [{"foes": foes}, "short rest", "rat"]}, day_from, simulate_day),
    ]
    draw, refused = Random(1), 0
    for data, read, play in kinds * 150:
        try:
            plan = read(spoiled(data, draw), None, tmp_path)
        except LastGaspError as error:
            assert len(str(error)) < 600 and str(error).isprintable()
            refused += 1
        else:
            play(plan, ruleset("both"), 1)
    assert 150 < refused < 280


@pytest.mark.parametrize("edition", [2014, 2024])
def test_a_monster_with_commas_or_brackets_in_its_name_can_be_listed(edition):
    names = [block.name for block in monsters(edition) if not block.name.replace(" ", "").isalpha()]
    read = encounter_from({"party": "cleric 5", "foes": ", ".join(names)}, edition)
    assert [group.block.name for group in read.foes] == names != []


def test_no_one_starts_a_fight_dead_of_exhaustion():
    frail = encounter_from({"party": [brute("Kira", hp=1, exhaustion=4)], "foes": "rat"})
    with pytest.raises(LastGaspError, match="no HP at all"):
        simulate(frail, ruleset("standard", {"edition": "2014"}), 1)
