"""Runs every feature file in features/, or in the folder that RULEBOOK_FEATURES names."""

import os
from pathlib import Path

import pytest
from pytest_bdd import scenarios

from tests.rulebook.steps.amendments import *  # noqa: F403
from tests.rulebook.steps.hall import *  # noqa: F403
from tests.rulebook.steps.month import *  # noqa: F403
from tests.rulebook.steps.own_games import *  # noqa: F403
from tests.rulebook.steps.own_pots import *  # noqa: F403
from tests.rulebook.steps.play import *  # noqa: F403
from tests.rulebook.steps.prices import *  # noqa: F403
from tests.rulebook.steps.prizes import *  # noqa: F403
from tests.rulebook.steps.raffles import *  # noqa: F403
from tests.rulebook.steps.refunds import *  # noqa: F403
from tests.rulebook.steps.rulings import *  # noqa: F403
from tests.rulebook.steps.sales import *  # noqa: F403
from tests.rulebook.steps.side_prizes import *  # noqa: F403
from tests.rulebook.steps.tickets import *  # noqa: F403
from tests.rulebook.steps.ways_of_playing import *  # noqa: F403

pytestmark = pytest.mark.django_db

FEATURES = Path(os.environ.get("RULEBOOK_FEATURES") or Path(__file__).parent / "features")

scenarios(str(FEATURES.resolve()))
