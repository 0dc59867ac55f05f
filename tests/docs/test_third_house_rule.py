"""The manual's recipe for a new way of dying, followed to the letter on a copy of the package."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def lastgasp(tmp_path_factory):
    recipe = (ROOT / "docs/library.md").read_text(encoding="utf-8").partition("## Add a house rule")[2]
    folder = tmp_path_factory.mktemp("house rule")
    rules = shutil.copytree(ROOT / "src/lastgasp", folder / "lastgasp") / "rules"
    (rules / "dying/worn_down.py").write_text(re.search(r"```python\n(.*?)```", recipe, re.DOTALL)[1])
    registration = re.search(r"`(Rules\(.*?\))` to `PRESETS`", recipe)[1]
    presets = (rules / "presets.py").read_text(encoding="utf-8")
    presets = presets.replace('Rules("both"', f'{registration}, Rules("both"')
    (rules / "presets.py").write_text(f"from lastgasp.rules.dying.worn_down import WornDown\n{presets}", "utf-8")

    def run(*arguments, typed=""):
        command, environment = [sys.executable, "-m", "lastgasp", *arguments, "--json"], {"PYTHONPATH": str(folder)}
        done = subprocess.run(command, input=typed, capture_output=True, text=True, env=os.environ | environment)
        assert done.returncode == 0, done.stdout + done.stderr
        return json.loads(done.stdout.splitlines()[-1] if typed else done.stdout)

    return run


def test_one_file_and_its_registration_reach_the_table_the_odds_and_the_simulator(lastgasp, tmp_path):
    campaign = ["--campaign", tmp_path / "campaign"]
    lastgasp("play", *campaign, typed="rules worn-down\nadd Kira hero hp=30 con=+2\nhit Kira 30\nnext\n")
    (kira,) = lastgasp("play", *campaign, typed="roll 12\n")["creatures"]
    assert (kira["status"], kira["exhaustion"]) == ("dying", 1)

    assert lastgasp("odds", "--rules", "worn-down", "--hp", "0", "--max-hp", "30", "--con=+2")["dead"] == "189/625"

    fight = ["--party", "wizard 1", "--foes", "ogre", "--fights", "20", "--seed", "1", "--jobs", "1"]
    (result,) = lastgasp("sim", *fight, "--rules", "worn-down")["results"]
    assert result["any_death"]["mean"] > 0
