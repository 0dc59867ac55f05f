import json

import pytest

from lastgasp.cli import main


@pytest.fixture
def show(monkeypatch, capsys, tmp_path):
    def run(*arguments, file=None):
        if file is not None:
            (tmp_path / "file").write_text(file, "utf-8")
            arguments = (str(tmp_path / "file"), *arguments)
        monkeypatch.setattr("sys.argv", ["lastgasp", "show", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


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
