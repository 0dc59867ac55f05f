"""`lastgasp show` and `lastgasp import`."""

import io
import json
import sys
from pathlib import Path

import pytest

from lastgasp.cli import main

AWKWARD = ["<img src=x>", "=1+1", "[bold]:smile:", "Zoë 🐉"]


@pytest.fixture
def lastgasp(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["lastgasp", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def show(lastgasp):
    def run(*arguments, file=None):
        if file is None:
            return lastgasp("show", *arguments)
        Path("file").write_text(file, "utf-8")
        return lastgasp("show", "file", *arguments)

    return run


def names(out):
    return [sheet["name"] for sheet in json.loads(out)]


def test_a_monster_and_a_quick_hero_are_shown_by_name(show):
    assert json.loads(show("troll", "--edition", "2014", "--json")[1])[0]["max_hp"] == 84
    assert json.loads(show("cleric", "5", "--json")[1])[0]["hit_dice"] == "5d8"


def test_json_has_null_for_what_the_file_does_not_say(show):
    status, out, _ = show("--json", file="Name,HP\nAsh,9")
    assert status == 0
    assert [json.loads(out)[0][key] for key in ("max_hp", "ac", "con", "hit_dice")] == [9, None, None, None]


def test_one_incomplete_sheet_does_not_hide_the_others(show, sample):
    status, out, error = show("--json", file=sample("homebrew.json"))
    assert [sheet["max_hp"] for sheet in json.loads(out)] == [40, 40, 59, None]
    assert (status, error.startswith("Fen Spirit needs Hit Points")) == (1, True)


def test_the_preview_marks_what_is_derived_and_missing_and_shows_text_as_text(show):
    _, out, _ = show(file="Name,Class,HP\n[bold]Ash\x1b[2J,bard 2,9")
    assert "[bold]Ash[2J" in out
    assert "AC ?   HP 9   Hit Dice 2d8*" in out
    assert "Missing: Armor Class, Constitution" in out


def test_yaml_shows_the_same_sheet_again(show):
    assert json.loads(show("--json", file=show("ogre", "--yaml")[1])[1])[0]["max_hp"] == 68


def test_a_mistyped_path_is_reported_as_one(show):
    status, out, error = show("prty.csv")
    assert (status, out) == (1, "")
    assert error.startswith("Cannot read prty.csv")


def test_the_preview_shows_every_speed(show):
    assert "Speed 10 ft., swim 40 ft." in " ".join(
        show(file="name: Eel\nhp: 3\nspeed: 10\nswim: 40")[1].replace("│", "").split()
    )


def test_awkward_names_stay_text_in_every_output(lastgasp, show):
    party = "Name,HP,AC,Con,Hit Dice\n" + "".join(f"{name}\u202e,9,12,14,1d8\n" for name in AWKWARD)
    _, as_json, _ = show("--json", file=party)
    assert (names(as_json), as_json.isascii()) == (AWKWARD, True)  # which no console's code page can garble
    for _, out, _ in (show(file=party), lastgasp("import", "file", "--campaign", "game")):
        assert all(name in out for name in AWKWARD)
        assert "\u202e" not in out
    show("--out", "party.yaml", file=party)
    assert names(show("party.yaml", "--json")[1]) == AWKWARD


@pytest.mark.parametrize("out", ["file", "nowhere/ash.yaml"])
def test_out_neither_overwrites_nor_crashes(show, out):
    status, _, error = show("--out", out, file="name: Ash # keep me\nhp: 9")
    assert (status, error.startswith("Cannot write")) == (1, True)
    assert "keep me" in Path("file").read_text("utf-8")


def test_wildcards_work_where_the_shell_leaves_them(lastgasp, show):
    for name in ("ash", "old [wren]"):
        Path(f"{name}.yaml").write_text(f"name: {name}\nclass: bard 1", "utf-8")
    assert names(show("*.yaml", "--json")[1]) == ["ash", "old [wren]"]
    assert names(show("old", "[wren].yaml", "--json")[1]) == ["old [wren]"]
    assert names(lastgasp("import", "*.yaml", "--campaign", "game", "--json")[1]) == ["ash", "old [wren]"]
    Path("broken.yaml").write_text("name: [", "utf-8")
    assert show("*.yaml")[2].startswith("broken.yaml: The YAML is broken")


def test_import_asks_again_after_an_answer_that_will_not_do(lastgasp, monkeypatch):
    Path("party.csv").write_text("Name,HP,AC,Con\nAsh,9,12,14", "utf-8")
    monkeypatch.setattr(sys, "stdin", io.StringIO("lots\n2d8\n"))
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    status, out, error = lastgasp("import", "party.csv", "--campaign", "game")
    assert (status, "write them like 5d8" in error) == (0, True)
    assert "Stored Ash: 9 HP, AC 12, Hit Dice 2d8." in out


def test_the_same_monster_twice_is_stored_once(lastgasp):
    Path("foes.yaml").write_text("foes: [ogre, troll, ogre]", "utf-8")
    assert names(lastgasp("import", "foes.yaml", "--campaign", "game", "--json")[1]) == ["Ogre", "Troll"]
