import pytest

from tests.support.players import new_player
from tests.turbo.play import Turbo


@pytest.fixture
def turbo(hall):
    return Turbo(hall)


@pytest.fixture
def ann(hall, turbo):
    return new_player(hall)


@pytest.fixture
def bob(hall, turbo):
    return new_player(hall)
