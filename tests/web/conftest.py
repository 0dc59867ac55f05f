import httpx2
import pytest
from starlette.testclient import TestClient

from lastgasp.table.links import token_for
from lastgasp.web.app import create_app
from lastgasp.web.room import Room


@pytest.fixture
def room(tmp_path):
    room = Room(tmp_path / "Test.lastgasp", 8420, ["table.test"])
    room.table.campaign.keep("setting", "forecast", False)
    yield room
    room.close()


@pytest.fixture
def client_for(room):
    """A client inside the process, for a viewer or, with None, a stranger."""
    app = create_app(room)

    def client(viewer) -> httpx2.Client:
        headers = {"Authorization": f"Bearer {token_for(room.table.campaign, viewer)}"} if viewer else {}
        return TestClient(app, "http://127.0.0.1:8420", headers=headers)

    return client
