from pathlib import Path

import pytest

FILES = Path(__file__).parent / "files"


@pytest.fixture
def sample():
    return lambda name: (FILES / name).read_text("utf-8")


@pytest.fixture(params=sorted(FILES.iterdir()), ids=lambda path: path.name)
def any_file(request):
    return request.param
