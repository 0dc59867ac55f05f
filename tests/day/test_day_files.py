import json
from functools import partial

import pytest
from simulated import EXAMPLES, run

from lastgasp.cli.day import command
from lastgasp.errors import LastGaspError
from lastgasp.forecast.day import day_from, read_day
from lastgasp.forecast.day.plan import name_of

day = partial(run, command)


def steps(*entries, **more):
    return day_from({"party": ["cleric 5"], "steps": list(entries), **more}).steps


@pytest.mark.parametrize("typed", ["Short  Rest", "short-rest", "rest short", {"rest": "Short"}, {"short rest": None}])
def test_a_rest_can_be_written_as_people_write_it(typed):
    assert steps("ogre", typed)[1] == "short rest"


def test_a_fight_is_words_a_list_or_a_mapping():
    found = steps("2 ogre, wolf", ["2 ogre", "wolf"], {"Foes": "2 ogre, wolf"}, {"name": "Den", "foes": ["wolf"]})
    assert [name_of(step) for step in found] == ["2 × Ogre, Wolf"] * 3 + ["Den"]


def test_a_fights_tactics_go_on_top_of_the_days():
    (fight,) = steps({"foes": "ogre", "tactics": {"morale": "flee"}}, tactics="ruthless")
    assert (fight.tactics.temper, fight.tactics.morale) == ("ruthless", "flee")


def test_a_step_can_be_an_encounter_file_or_a_monsters_sheet(tmp_path):
    (tmp_path / "lair").mkdir()
    (tmp_path / "lair/boss.yaml").write_text("name: Boss\nhp: 50\nac: 14\n")
    (tmp_path / "lair/last.yaml").write_text("name: Last\nparty: [rogue 1]\nfoes: [boss.yaml]\ntactics: {ration: 3}\n")
    (tmp_path / "day.yaml").write_text("party: [cleric 5]\nsteps: [lair/boss.yaml, lair/last.yaml]\n", "utf-8-sig")
    day = read_day(tmp_path / "day.yaml")
    assert [name_of(step) for step in day.steps] == ["Boss", "Last"]
    assert day.steps[1].party == day.party and day.steps[1].foes[0].block.max_hp == 50


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"steps": ["short rest"]}, "needs a fight"),
        ({"steps": "ogre"}, "as a list"),
        ({"steps": ["ogre", "rest"]}, "Step 2: Write a rest as"),
        ({"steps": ["ogre, short rest"]}, "line of its own"),
        ({"steps": ["ogre", None]}, "Step 2: There is no one under 'foes'"),
        ({"steps": ["ogre", 7]}, "Step 2"),
        ({"steps": ["ogre", "ogrre"]}, "Step 2: In foes, entry 1"),
        ({"steps": [{"foe": "ogre"}]}, "Did you mean 'foes'"),
        ({"steps": ["ogre"] * 41}, "40 at most"),
        ({"steps": ["other.yaml"]}, "cannot be read from here"),
        ({"party": []}, "no one under 'party'"),
        ({"party": [{"monster": "wolf", "hero": False}]}, "needs a hero"),
        ({"tactics": {"ration": 2}}, "rationed as a whole"),
        ({"ration": 0}, "from 1 to 40"),
        ({"edition": 2020}, "2024 or 2014"),
        ({"foes": ["ogre"]}, "'steps: "),
    ],
)
def test_a_bad_day_is_refused_with_the_remedy(changes, says):
    with pytest.raises(LastGaspError, match=says):
        day_from({"party": ["cleric 5"], "steps": ["ogre"], **changes})


def test_a_day_cannot_be_a_step(tmp_path):
    (tmp_path / "day.yaml").write_text("party: [cleric 5]\nsteps: [day.yaml]\n")
    with pytest.raises(LastGaspError, match="cannot hold another"):
        read_day(tmp_path / "day.yaml")


def test_json_has_a_result_for_each_preset():
    output = day(EXAMPLES / "day.yaml", "--days", 2, "--seed", 1, "--rules", "standard,both", "--replay", 2, "--json")
    results = json.loads(output.stdout)["results"]
    assert [(it["rules"], it["days"], len(it["steps"])) for it in results] == [("standard", 2, 6), ("both", 2, 6)]
    assert results[0]["replay"]["log"][0].startswith("Step 1")


def test_options_replace_the_files_party_and_edition():
    arguments = ("--days", 1, "--party", "fighter 9", "--switch", "edition=2014", "--rules", "standard", "--json")
    (result,) = json.loads(day(EXAMPLES / "day.yaml", *arguments).stdout)["results"]
    assert list(result["deaths"]) == ["Fighter 9"] and result["switches"] == {"edition": "2014"}


def test_the_table_keeps_names_as_text_and_copes_with_steps_never_reached(tmp_path):
    path = tmp_path / "day.yaml"
    path.write_text("party: [wizard 1]\nsteps: [{name: '[bold]Oops', foes: 3 troll}, short rest, ogre]\n")
    shown = day(path, "--days", 3, "--seed", 1).stdout
    assert "1. [bold]Oops" in shown and "3. Ogre" in shown and "gets through on 0% of days" in shown
