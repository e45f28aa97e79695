import pytest

from demo.samples import club
from demo.samples.load import load_sample
from planning.rules.program_checks import check_program
from planning.selectors.programs import setup_for

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_the_clubs_programs_have_no_warning():
    load_sample(actor=None, sample="club", faces=90, seed=1)

    setup = setup_for(club.PROGRAMS)
    assert [check_program(plan, setup) for plan in club.PROGRAMS] == [[], []]
