import pytest
from fastapi.testclient import TestClient

from petteia.server.app import create_app
from petteia.server.database import open_database
from tests.server.helpers import InlineWorkers


@pytest.fixture
def client(tmp_path):
    app = create_app(open_database(tmp_path / "petteia.db"), workers=InlineWorkers())
    with TestClient(app) as running:
        yield running
