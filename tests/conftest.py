import pytest


@pytest.fixture
def client(tmp_path):
    """A client with the table code, for a server of its own that has no game yet."""
    from tests.support.server import serving

    with serving(tmp_path / "data") as client:
        yield client
