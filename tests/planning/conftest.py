import pytest

from tests.support.hall import Person
from tests.support.staff import found, hire


@pytest.fixture
def manager(db, clock):
    """The first manager of a hall with nothing set up."""
    found()
    return Person(hire("manager", password=None))
