"""Compiles the hot modules with mypyc in wheels. Editable installs stay pure, so that no stale binary hides an edit."""

import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

HOT = ["dice/*", "rules/**/*", "forecast/battle/*", "forecast/odds/*", "forecast/sim/stage", "forecast/sim/tally"]
# Exceptions, events and set-up code gain nothing from compiling, and users wait for every line of it.
COLD = {
    "__init__", "refusals", "events", "presets", "homebrew", "vocabulary", "tactics", "worth", "rehearsal", "questions",
    "peril", "suppose", "plain_rolls", "skills",
}  # fmt: skip

# Fights spend nine tenths of their time in these and in mypyc's own `*_ops`. They are compiled as one piece, so that
# each can be inlined into the others. The rest is a second piece, compiled beside it and in half the time a line.
BUSIEST = {
    "creature", "d20", "fate", "hit", "in_force", "lists", "scene", "swing",
    "acting", "attacks", "damage", "damage_rolls", "economy", "lasting", "outcomes", "reach", "saves", "turns",
    "healing", "desperation", "sheet", "triage",
    "aiming", "auras", "boons", "brawl", "care", "caution", "choices", "danger", "field", "fight", "friends",
    "jeopardy", "moving", "offence", "players", "playbook", "rationing", "rivals", "skirmish", "targets", "team",
    "turn",
}  # fmt: skip
BUSY_PIECE, CALM_PIECE = "build/busy.c", "build/calm.c"
# Each of mypyc's many checks makes GCC think that what follows is less likely, until it stops optimising it.
KEEN = [
    "-O2", "--param=builtin-expect-probability=99", "--param=hot-bb-frequency-fraction=1000000",
    "--param=max-inline-insns-auto=60", "--param=inline-unit-growth=60",
]  # fmt: skip

# Much of mypyc's C is for errors, huge integers, imports and calls from plain Python. Told that these are rare, the
# compiler moves it out of the way of the rest.
RARE_NAMES = r"(CPyPy_\w+|CPyDef_\w+_top_level__)\("  # the last two, as the library's header declares them
RARE = """
#include "__native_internal_compiled.h"
#ifdef __GNUC__
#define RARE(function) __attribute__((cold, noinline)) __typeof__(function) function;
#else
#define RARE(function)
#endif
RARE(CPy_AddTraceback) RARE(CPy_AttributeError) RARE(CPy_TypeError) RARE(CPy_TypeErrorTraceback)
RARE(CPyTagged_IncRef) RARE(CPyTagged_DecRef) RARE(CPyTagged_IsEq_) RARE(CPyTagged_IsLt_)
RARE(CPyTagged_Add_) RARE(CPyTagged_Subtract_) RARE(CPyTagged_Negate_)
RARE(CPyTagged_Multiply_) RARE(CPyTagged_FloorDivide_) RARE(CPyTagged_Remainder_)
"""


def hot_modules(package: Path = Path("src/lastgasp")) -> list[Path]:
    return sorted(file for hot in HOT for file in package.glob(f"{hot}.py") if file.stem not in COLD)


def extensions() -> list[Extension]:
    """The library that holds all the compiled code, and then a stub for each module."""
    from mypyc.build import mypycify

    library, *stubs = mypycify(
        ["--follow-imports=silent", *map(str, hot_modules())],
        opt_level="2",
        debug_level="0",
        multi_file=True,
        group_name="lastgasp.compiled",
    )
    library.include_dirs.append("build/lastgasp")
    library.depends += library.sources
    library.sources = in_two_pieces([Path(source) for source in library.sources])
    if sys.platform == "linux":
        library.extra_compile_args = [*library.extra_compile_args, "-fno-plt"]  # quicker calls into Python
    return [library, *stubs]


def in_two_pieces(sources: list[Path]) -> list[str]:
    """mypyc writes a C file for each module, and names it with ___ for each dot."""
    busy = [it for it in sources if it.stem.rpartition("___")[2] in BUSIEST or it.stem.endswith("_ops")]
    header = Path("build/lastgasp/__native_internal_compiled.h").read_text()
    rare = RARE + "".join(f"RARE({name})\n" for name in re.findall(RARE_NAMES, header))
    for piece, parts in ((BUSY_PIECE, busy), (CALM_PIECE, [it for it in sources if it not in busy])):
        Path(piece).write_text(rare + "".join(f'#include "{part.relative_to("build").as_posix()}"\n' for part in parts))
    return [BUSY_PIECE, CALM_PIECE]


class Build(build_ext):
    def run(self) -> None:
        """Without a C compiler, the same source runs as plain Python. Half a build would not run at all."""
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            self.warn(f"Last Gasp will run as plain Python, because compiling failed: {error}")
            for built in self.get_outputs():
                Path(built).unlink(missing_ok=True)

    def build_extensions(self) -> None:
        """On every core. By itself, setuptools would take the library's pieces one after the other."""
        compile_in_turn = self.compiler.compile

        def compile_one(source: str, extra_postargs: list[str], **options: Any) -> list[str]:
            if self.compiler.compiler_type == "unix":  # looking for what to warn of takes time too
                extra_postargs = [*extra_postargs, "-w", *(KEEN if source == BUSY_PIECE else ["-O1"])]
            return compile_in_turn([source], extra_postargs=extra_postargs, **options)

        def compile_at_once(sources: list[str], **options: Any) -> list[str]:
            return list(chain.from_iterable(cores.map(partial(compile_one, **options), sources)))

        with ThreadPoolExecutor(os.cpu_count()) as cores:
            self.compiler.compile = compile_at_once
            self.parallel = True
            super().build_extensions()


if __name__ == "__main__":
    compiles = "bdist_wheel" in sys.argv and not os.environ.get("LASTGASP_PURE")
    setup(ext_modules=extensions() if compiles else [], cmdclass={"build_ext": Build})
