import pytest
from django.core.cache import cache

from tests.support.staff import Station, found, hire_everyone


@pytest.fixture(autouse=True)
def _no_wrong_tries_left_over():
    cache.clear()
    yield
    cache.clear()


@pytest.fixture
def staff(db):
    found()
    return hire_everyone()


@pytest.fixture
def station(staff):
    return Station()


@pytest.fixture
def office(staff):
    return Station(staff["manager"])
