import pytest

from tests.support.browser import Visitor, launched


@pytest.fixture(scope="session")
def browser():
    with launched() as browser:
        yield browser


@pytest.fixture
def visit(browser, client):
    """Opens a page in a browser profile of its own. A script error fails the test."""
    visitor = Visitor(browser, client.port)
    yield visitor.open
    visitor.close()
    assert visitor.faults == []
