import json
import os
import subprocess
import sys
from functools import partial

import pytest
from simulated import EXAMPLES, run

from lastgasp.cli.sim import command
from lastgasp.cli.sim_report import histogram
from lastgasp.forecast.sim import is_compiled

DUEL = ["--party", "fighter 3", "--foes", "ogre", "--fights", "20", "--seed", "1"]


sim = partial(run, command)


def test_json_has_a_result_for_each_preset():
    output = json.loads(sim(*DUEL, "--rules", "standard, Both", "--switch", "heroes-only=on", "--json").stdout)
    assert isinstance(output["compiled"], bool)
    assert [(it["rules"], it["fights"]) for it in output["results"]] == [("standard", 20), ("both", 20)]
    for result in output["results"]:
        assert result["switches"] == {"heroes-only": "on"} and result["tactics"]["temper"] == "typical"
        assert all(result[key]["low"] <= result[key]["mean"] <= result[key]["high"] for key in ("win", "rounds"))


def test_the_table_shows_the_range_across_tempers():
    text = " ".join(sim(*DUEL, "--temper", "all").stdout.split())
    assert all(words in text for words in ("merciful", "ruthless", "depending on the foes' temper", "Fighter 3 drops"))


def test_a_side_on_the_command_line_replaces_the_files():
    text = sim(EXAMPLES / "troll-bridge.yaml", "--foes", "3 wolf", "--fights", 2).stdout
    assert "Wizard 5 against 3 × Wolf" in text


def test_a_name_is_never_read_as_markup(tmp_path):
    (tmp_path / "x.yaml").write_text('party: [{class: fighter 3, name: "[/b][red]:smile:"}]\nfoes: [ogre]')
    for more in ([], ["--replay", "worst"]):
        assert "[/b][red]:smile:" in sim(tmp_path / "x.yaml", "--fights", 2, *more).stdout


def test_a_fight_replays_the_same_by_name_and_by_number():
    result = json.loads(sim(*DUEL, "--json", "--replay", "worst").stdout)["results"][0]
    shown = sim(*DUEL, "--replay", result["worst_fight"]).stdout
    assert [line.strip() for line in shown.strip().splitlines()[2:]] == result["replay"]["log"]


@pytest.mark.parametrize("arguments", [[], ["--party", "cleric 5"], [*DUEL, "--replay", "best"], [*DUEL, "--jobs", 0]])
def test_wrong_usage_exits_with_2(arguments):
    assert sim(*arguments).exit_code == 2


def test_a_histogram_shows_rare_values_and_gaps():
    assert histogram({3: 1000, 4: 500, 6: 1}) == "█▄ ▁"


@pytest.mark.skipif(not is_compiled(), reason="needs the compiled build to compare with the source")
def test_compiled_and_pure_runs_give_identical_results():
    arguments = [EXAMPLES / "troll-bridge.yaml", "--foes", "2 troll, mage, 2 ghoul", "--rules", "all", "--json"]
    arguments += ["--measures", "reckless", "--morale", "flee", "--fights", "30", "--seed", "1", "--jobs", "1"]
    source = {**os.environ, "PYTHONPATH": str(EXAMPLES.parent / "src")}
    pure = subprocess.run([sys.executable, "-m", "lastgasp", "sim", *arguments], env=source, capture_output=True)
    assert json.loads(pure.stdout) == {**json.loads(sim(*arguments).stdout), "compiled": False}


INTERRUPTED = """
import os, signal, sys
from lastgasp.cli import main, preparing
preparing.Work.advance = lambda *_: {stop}
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.argv = ["lastgasp", "sim", sys.argv[1], "--fights", "10000000", "--jobs", "2"]
main()
"""


@pytest.mark.skipif(not hasattr(os, "killpg"), reason="needs process groups")
@pytest.mark.parametrize(
    ("stop", "status", "says"),
    [("os.killpg(0, signal.SIGINT)", 130, "Stopped.\n"), ("os.kill(os.getpid(), signal.SIGTERM)", 143, "")],
)
def test_being_stopped_takes_the_workers_along_without_a_traceback_or_a_warning(stop, status, says):
    arguments = [sys.executable, "-c", INTERRUPTED.format(stop=stop), EXAMPLES / "brawl-troll-minions.yaml"]
    # The workers share the pipes, so these close only once every one has gone.
    stopped = subprocess.run(arguments, capture_output=True, text=True, timeout=60, start_new_session=True)
    assert (stopped.returncode, stopped.stderr) == (status, says)
