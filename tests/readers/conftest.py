from pathlib import Path

import pytest

from lastgasp.sheets.readers import load_yaml

FILES = Path(__file__).parent / "files"


@pytest.fixture
def sample():
    return lambda name: (FILES / name).read_text("utf-8")


@pytest.fixture(params=sorted(FILES.iterdir()), ids=lambda path: path.name)
def any_file(request):
    return request.param


@pytest.fixture(params=sorted([*FILES.glob("*.json"), *FILES.glob("*.yaml")]), ids=lambda path: path.name)
def any_data(request):
    return load_yaml(request.param.read_text("utf-8"))
