import gc
import tempfile
from pathlib import Path

import pytest


def pytest_collection_finish():
    # Otherwise every full collection walks all the tests and modules again.
    gc.freeze()


@pytest.fixture
def client(tmp_path):
    """A client with the table code, for a server of its own that has no game yet."""
    from tests.support.server import serving

    with serving(tmp_path / "data") as client:
        yield client


@pytest.fixture
def folder():
    """Unlike tmp_path, this can be reached by another user."""
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


@pytest.fixture(autouse=True)
def no_system_bus(monkeypatch):
    """No test may reach the NetworkManager of whoever runs it."""
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", "unix:path=/nonexistent")
