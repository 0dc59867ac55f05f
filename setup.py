"""Compiles the hot modules with mypyc in wheels. Editable installs stay pure, so that no stale binary hides an edit."""

import os
import sys
from pathlib import Path

from setuptools import setup

HOT = ["dice/*", "rules/**/*", "forecast/battle/*", "forecast/odds/*", "forecast/sim/tally"]
# Exceptions, events and set-up code gain nothing from compiling, and users wait for every line of it.
COLD = {"__init__.py", "refusals.py", "events.py", "presets.py", "tactics.py", "worth.py", "questions.py"}


def extensions() -> list[object]:
    if "bdist_wheel" not in sys.argv or os.environ.get("LASTGASP_PURE"):
        return []
    from mypyc.build import mypycify

    package = Path("src/lastgasp")
    files = sorted(str(file) for hot in HOT for file in package.glob(f"{hot}.py") if file.name not in COLD)
    found = mypycify(files, opt_level="2", debug_level="0", group_name="lastgasp.compiled")
    for extension in found:
        extension.optional = True  # without a C compiler, the same source runs as plain Python
    return list(found)


setup(ext_modules=extensions())
