"""One stat block, laid out in the ways that sites, PDFs and people lay it out."""

import pytest

from lastgasp.sheets.readers import read_text

TITLE = "Newt\nSmall beast, unaligned\n"
VITALS = "Armor Class 15 (hide)\nHit Points 9 (2d6 + 2)\nSpeed 30 ft.\n"
SCORES = "STR DEX CON INT WIS CHA\n8 (-1) 14 (+2) 12 (+1) 2 (-4) 8 (-1) 6 (-2)\n"
DETAILS = "Damage Resistances fire\nSenses darkvision 60 ft.\nChallenge 1/4 (1,050 XP)\n"
BITE = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."
NEWT = f"{TITLE}{VITALS}{SCORES}{DETAILS}Slick. It slips free.\nActions\nBite. {BITE}\n"
QUOTED = "".join(f"> {line}\n" for line in NEWT.splitlines())

LAYOUTS = {
    "all on one line": NEWT.replace("\n", " "),
    "fields sharing lines": NEWT.replace(VITALS, "AC 15 · HP 9 (2d6+2) · Speed 30 ft.\n").replace("fire\n", "fire | "),
    "a table of fields": NEWT.replace(VITALS, "| AC | HP | Speed |\n|--|--|--|\n| 15 | 9 (2d6 + 2) | 30 ft. |\n"),
    "full stops and dashes": NEWT.replace("Class 15", "Class. 15").replace("Challenge ", "Challenge - "),
    "labels for everything": NEWT.replace(TITLE, "# Newt\n**Size:** Small\n**Type:** Beast\n").replace(
        "Class", "Class (AC):"
    ),
    "challenge first": NEWT.replace("Challenge 1/4 (1,050 XP)\n", "").replace(
        "Armor", "Challenge 1/4 (1,050 XP)\nArmor"
    ),
    "book and page": NEWT.replace("Newt\n", "Newt\nMM\np166\n") + "Source: MM, page 166.",
    "a source under the name": NEWT.replace("Newt\n", "Newt\n*Source: Pond Manual*\n"),
    "no alignment": NEWT.replace(", unaligned", ""),
    "lore under the name": NEWT.replace("Newt\n", "## Newt\nNewts live in ponds.\n"),
    "lore under the kind": "## " + NEWT.replace("Armor", "Newts swim.\nThey bask.\nThey bite.\nArmor"),
    "subheadings": NEWT.replace("STR", "### Ability Scores\nSTR").replace("Actions\nBite.", "### Actions\n#### Bite\n"),
    "words split by a PDF": NEWT.replace("Resistances fire", "Resistan ces fi re").replace("1,050", "1 ,050"),
    "scanned": NEWT.replace("Actions", "A C T I O N S").replace("1d6", "ld6"),
    "a site's afterword": f"{NEWT}\nHabitat: Swamp\nTreasure: None\n\nPond Manual, pg. 12",
    "a quote across columns": QUOTED.replace("> Actions", "\n\\columnbreak\n\n> Actions") + "\nPonds. They are wet.",
    "a quote that runs on": QUOTED.replace("one target", "\none target"),
    "a fence in a note": f"# Ponds\n```ad-statblock\ntitle: {NEWT}```\n^statblock\nPonds. They are wet.",
    "a callout": QUOTED.replace("Newt", "[!statblock]+ Newt"),
    "a draft in a comment": f"<!--\n{NEWT.replace('15', '11')}-->\n{NEWT}<script>Run. it()</script>",
    "under an index": f"| Name | AC | HP |\n|--|--|--|\n| Newt | 15 | 9 |\n\n{NEWT}",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_layout_changes_nothing(layout):
    assert read_text(LAYOUTS[layout]) == read_text(NEWT)


def test_the_plain_layout_is_read_in_full():
    [draft] = read_text(NEWT)
    newt = draft.block()
    assert (newt.name, newt.size, newt.ac, newt.max_hp, newt.resist, newt.xp) == (
        "Newt",
        "small",
        15,
        9,
        ("fire",),
        1050,
    )
    assert [(entry.name, entry.text) for entry in newt.traits + newt.actions] == [
        ("Slick", "It slips free."),
        ("Bite", BITE),
    ]
    assert (draft.missing, draft.unread) == ([], [])


@pytest.mark.parametrize(
    "name", ["Large Pete", "Huge Giant Newt", "Speed Demon", "Treasure Golem", "Newt Jr.", "=1+1", "[bold]"]
)
def test_a_name_may_look_like_something_else(name):
    assert [draft.name for draft in read_text(f"# Ponds\n{NEWT.replace('Newt', name)}" * 2)] == [name, name]


def test_a_sentence_is_not_taken_for_a_missing_name():
    first, second = read_text(NEWT + NEWT.removeprefix("Newt\n"))
    assert (first, second.missing) == (read_text(NEWT)[0], ["name"])


def test_a_last_line_of_spells_is_not_taken_for_the_next_heading():
    newt = read_text(f"{NEWT}Spellcasting. It casts these.\n1/Day: Bane")[0].block()
    assert newt.actions[-1].text.endswith("1/Day: Bane")


def test_spellcasting_may_have_a_heading_of_its_own():
    newt = read_text(f"{NEWT}### Spellcasting\n1st level (2 slots): bane")[0].block()
    assert (newt.traits[-1].name, newt.slots) == ("Spellcasting", (2,))


def test_a_challenge_rating_may_stand_beside_the_name():
    newt = read_text(f"Newt (CR 1/2)\n{VITALS}")[0].block()
    assert (newt.name, newt.cr) == ("Newt", 0.5)


def test_a_variant_is_owned_up_to_and_not_played():
    [draft] = read_text(f"{NEWT}Variant: Fire Newts\nSome spit.\nSpit. {BITE}")
    assert ([action.name for action in draft.block().actions], draft.unread) == (
        ["Bite"],
        ["The section: 'Variant: Fire Newts'"],
    )
