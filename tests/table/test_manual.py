import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from tables import Sitting

import lastgasp.table.table
from lastgasp.table.command import COMMANDS

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def test_the_manual_gives_each_command_as_it_is_declared():
    manual = read("docs/commands.md").replace("\\|", "|")
    assert [it.name for it in COMMANDS.values() if f"| `{it.usage}` | {it.summary} |" not in manual] == []


def test_the_manuals_script_plays():
    table = Sitting(*re.search(r"```text\n(.*?)\n```", read("docs/commands.md"), re.DOTALL)[1].splitlines())
    table.has("Kira", hp=5, marks=1)


@pytest.mark.parametrize(
    "text", [read("docs/api.md").replace("```", ""), lastgasp.table.table.Table.__doc__], ids=["page", "class"]
)
def test_the_python_examples_run(text):
    examples = doctest.DocTestParser().get_doctest(text, vars(lastgasp.table.table), "example", None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted and not results.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("line", re.findall(r"^lastgasp (.*)", read("README.md"), re.MULTILINE))
def test_the_readmes_commands_run(line):
    fewer = ["--fights", "20"] * line.startswith("sim")
    done = subprocess.run(
        [sys.executable, "-m", "lastgasp", *shlex.split(line), *fewer], capture_output=True, check=True
    )
    assert b"%" in done.stdout
