"""Shares that come to more than a product's sales."""

import pytest

from games.models import Program
from planning.services.setup_file import export_setup, import_setup
from tests.planning.programs import game_in
from tests.support.amendments import amend
from tests.support.hall import refused
from tests.support.own_games import add_game, edit_last_part


def share(percent, **limits):
    return {"kind": "share", "share_bp": percent * 100, **limits}


def add_pot(hall, percent, **settings):
    places = {"parts": [{"part": "regular/extra/1"}]}
    growth = {"growth": "share", "product": "extra", "share_bp": percent * 100}
    return hall.manager.post("pots/", name="Big", places=places, **growth, **settings)


@pytest.fixture
def extra(hall):
    add_game(
        hall, "Extra", 1_00, [{"pattern": "Full Card", "prize": share(60, amount_cents=900_00)}]
    )
    return hall


def test_a_pot_and_its_consolation_may_take_all_of_the_sales_and_no_more(extra):
    at_cap = {"cap_cents": 500_00, "capped_consolation": share(100)}
    for percent, settings in ((41, {}), (40, at_cap | {"at_cap": "seed"})):
        with refused("bad_input") as refusal:
            add_pot(extra, percent, **settings)
        assert "of Extra sales would go to Extra and the Big pot" in refusal.message
    add_pot(extra, 40, **at_cap)


def test_the_pages_of_one_book_are_added_up(hall):
    edit_last_part(hall, "Page 1", prize=share(60))
    with refused("program_mistake") as refusal:
        edit_last_part(hall, "Page 2", prize=share(45))
    assert "105% of 6 ON Regular Book sales would go to Page 1 and Page 2" in refusal.message


def test_a_stored_program_that_overpays_still_moves_opens_and_is_amended(hall):
    program = Program.objects.get(code="regular")
    game_in({"games": program.games}, "Bonanza")["parts"][0]["prize"] = share(95)
    program.save()
    import_setup(actor=None, content=export_setup())
    hall.open()
    amend(hall, prices_cents={"lightning": 2_00})
    assert hall.price("Lightning") == 2_00
