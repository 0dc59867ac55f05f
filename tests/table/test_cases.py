import tomllib
from pathlib import Path

import pytest
from tables import Sitting

BOOK = tomllib.loads(Path(__file__).with_name("cases.toml").read_text("utf-8"))


def unordered(values, keys):
    return {key: sorted(values[key]) if key in ("options", "penalties") else values[key] for key in keys}


@pytest.mark.parametrize("case", BOOK["cases"].values(), ids=BOOK["cases"])
def test_worked_case(case):
    table = Sitting()
    for line in [BOOK["cast"].get(line.strip(), line.strip()) for line in case["script"].split(";")]:
        if line.startswith("!"):
            table.refuses(line[1:])
        else:
            table.do(line)
    assert bool(table.owed) == ("owed" in case)
    if wanted := case.get("owed"):
        assert unordered(table.owed[0], wanted) == unordered(wanted, wanted)
    for name, wanted in case.get("expect", {}).items():
        assert unordered(table[name], wanted) == unordered(wanted, wanted)
