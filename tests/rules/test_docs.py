import doctest
import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

import lastgasp.rules
from lastgasp.rules.presets import PRESETS, SWITCHES

DOCS = Path(__file__).parents[2] / "docs"


def run(text, names):
    examples = doctest.DocTestParser().get_doctest(text, names, "example", None, 0)
    results = doctest.DocTestRunner().run(examples, clear_globs=False)
    names.update(examples.globs)
    assert results.attempted and not results.failed


@pytest.mark.parametrize("page", ["library.md", "odds.md"])
def test_the_examples_in_the_docs_run_and_give_what_they_show(page):
    # Dataclasses look their module up by name.
    names = vars(sys.modules.setdefault(page, ModuleType(page)))
    blocks = re.findall(r"```(python|pycon)\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)
    assert blocks
    for language, code in blocks:
        if language == "python":
            exec(code, names)
        else:
            run(code, names)


def test_the_example_in_the_packages_docstring_runs():
    run(lastgasp.rules.__doc__, dict(vars(lastgasp.rules)))


def test_the_rules_page_has_every_preset_and_switch():
    page = (DOCS / "rules.md").read_text(encoding="utf-8")
    assert [name for name in (*PRESETS, *SWITCHES) if f"`{name.removeprefix('cost.')}" not in page] == []
