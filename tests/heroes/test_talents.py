"""Jack of All Trades and Reliable Talent, as each edition words them."""

import pytest
from fights import fight, give
from helpers import settle
from tables import Sitting

from lastgasp.rules.mechanics.escaping import try_escape
from lastgasp.rules.mechanics.plain_rolls import PlainCheck, check_bonus
from lastgasp.rules.mechanics.saves import ability_check
from lastgasp.rules.state.conditions import GRAPPLED
from lastgasp.sheets.build import sheet_of
from lastgasp.sheets.heroes import quick_hero


def seated(name, level, edition=2024, **changes):
    return fight(sheet_of(quick_hero({name: level}, edition).changed(**changes)), edition=edition)


@pytest.mark.parametrize(
    ("level", "edition", "of", "bonus"),
    [
        (1, 2024, "history", 0),
        (2, 2024, "history", 1),
        (9, 2024, "history", 2),
        (9, 2024, "int", 0),
        (9, 2014, "int", 2),
        (9, 2014, "history", 2),
        (9, 2014, "medicine", 4),
    ],
)
def test_a_bard_adds_half_their_proficiency_where_they_have_none(level, edition, of, bonus):
    assert check_bonus(seated("bard", level, edition)[1], of) == bonus


def test_a_bonus_that_the_sheet_gives_is_not_added_to_again():
    _, bard = seated("bard", 9, 2014, skills={"history": 2}, init_bonus=5)
    assert (check_bonus(bard, "history"), bard.sheet.init_bonus) == (2, 5)


@pytest.mark.parametrize(("edition", "more"), [(2014, 2), (2024, 0)])
def test_only_in_2014_does_a_bard_add_it_to_initiative_and_to_a_spells_check(edition, more):
    scene, bard = seated("bard", 9, edition, srd_subclass=False, traits=[{"name": "Jack of All Trades"}])
    assert bard.sheet.init_bonus == 3 + more
    assert bard.sheet.coverage["Jack of All Trades"] == "played"
    scene.fate.die = lambda sides: 10
    assert ability_check(bard, "check to dispel", 0, 12, scene) == bool(more)


@pytest.mark.parametrize(
    ("level", "edition", "of", "floor"),
    [
        (6, 2024, "stealth", 1),
        (7, 2024, "stealth", 10),
        (10, 2014, "stealth", 1),
        (11, 2014, "stealth", 10),
        (11, 2024, "dex", 1),
        (11, 2024, "history", 1),
        (11, 2024, "arcana", 1),
    ],
)
def test_a_rogue_is_reliable_only_where_proficient(level, edition, of, floor):
    _, rogue = seated("rogue", level, edition, skills={"stealth": 12, "arcana": 3})
    assert PlainCheck(of).test(rogue).floor == floor


def test_the_log_shows_the_face_and_what_it_counts_as():
    table = Sitting("add Tam rogue 7; check Tam stealth dc=17")
    assert table.do("roll 3") == ["Tam's Stealth check (DC 17): 3, which counts as 10 + 7 = 17, a success."]
    assert table.do("check Tam stealth; roll 11") == ["Tam's Stealth check: 11 + 7 = 18."]


@pytest.mark.parametrize(("dc", "face"), [(17, 2), (18, 10)])
def test_a_rogue_escapes_by_the_skill_with_the_better_chance(dc, face):
    scores = {"str": 26, "dex": 18}
    scene, rogue = seated("rogue", 7, scores=scores, skills={"acrobatics": 7})
    give(rogue, GRAPPLED, scene, escape_dc=dc)
    try_escape(rogue, scene)
    settle(scene, face)
    assert not rogue.has("grappled")
