import json
import subprocess
import sys
from importlib.metadata import version

import pytest
from tables import KIRA

from lastgasp.cli import COMMANDS
from lastgasp.cli.play import LONGEST_SCRIPT


def lastgasp(*arguments, typed=""):
    command = [sys.executable, "-m", "lastgasp", *arguments]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", check=False)


def test_each_command_gets_one_reply_and_play_goes_on_after_a_refusal():
    done = lastgasp("play", "--json", typed=f"\ufeff# a comment\r\n{KIRA}\r\n\r\nhit Nobody 1\r\nshow\r\n")
    assert [json.loads(line)["ok"] for line in done.stdout.splitlines()] == [True, False, True]
    assert (done.returncode, done.stderr) == (1, "")


def test_a_script_saved_by_notepad_plays_and_markup_stays_text(tmp_path):
    script = tmp_path / "fight.txt"
    script.write_bytes("add [bold]Zoë hero hp=9\r\nhit zoe 12\r\nshow\r\n".encode("utf-8-sig"))
    done = lastgasp("play", script)
    assert done.returncode == 0
    assert "[bold]Zoë takes 12 and is at -3." in done.stdout
    assert "-3/9" in done.stdout


def test_a_missing_script_is_a_plain_error(tmp_path):
    done = lastgasp("play", tmp_path / "none.txt")
    assert (done.returncode, done.stderr.startswith("Cannot read")) == (1, True)


def test_import_asks_for_what_is_missing_and_then_add_finds_the_sheet(tmp_path):
    party, campaign = tmp_path / "party.csv", tmp_path / "campaign"
    party.write_text("Name,HP,AC,Con\nKira,30,16,14\n")
    assert "--set hit_dice=" in lastgasp("import", party, "--campaign", campaign).stderr
    assert lastgasp("import", party, "--campaign", campaign, "--set", "hit_dice=4d10").returncode == 0
    assert "--replace" in lastgasp("import", party, "--campaign", campaign, "--set", "hit_dice=5d10").stderr
    reply = json.loads(lastgasp("play", "--json", "--campaign", campaign, typed="add kira\n").stdout)
    assert (reply["creatures"][0]["hero"], reply["creatures"][0]["hit_dice_left"]) == (True, 4)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_with_an_example(name):
    assert f"lastgasp {name}" in lastgasp(name, "--help").stdout.partition("Example")[2].replace("--lan", "serve")


def test_a_line_or_a_script_that_is_too_long_is_refused(tmp_path):
    done = lastgasp("play", "--json", typed=f"add {'x' * 50_000} hp=1\n{KIRA}\n")
    refused, accepted = map(json.loads, done.stdout.splitlines())
    assert "too long" in refused["error"] and accepted["ok"]
    (script := tmp_path / "fight.txt").write_text("\n" * (LONGEST_SCRIPT + 1))
    assert "at most 10,000,000 characters" in lastgasp("play", script).stderr


def test_the_version_can_be_asked_for():
    assert lastgasp("--version").stdout.startswith(f"Last Gasp {version('lastgasp')}, ")
