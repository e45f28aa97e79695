"""The settings whose effect is not tested beside the rule that they change."""

from tests.support.hall import refused
from tests.support.prizes import change_pot


def test_an_alberta_hall_can_switch_wilds_on(alberta):
    alberta.manager.patch("house-rules/", wilds=True)
    alberta.open()
    alberta.start("Page 1")
    assert alberta.call("1 16 47")["calls"] == [1, 16, 47, 7, 17, 27, 37, 57, 67]


def test_an_ontario_hall_changes_wilds_exemptions_and_ages(hall):
    hall.manager.patch("house-rules/", wilds=False, minimum_age=19, ask_id_under_age=30)
    hall.manager.put("products/lightning/", name="Lightning", needs_book=False)
    hall.manager.put("products/club-special/", name="Club Special", needs_book=True)
    hall.open()
    assert hall.sell("Lightning")["total_cents"] == 1_50
    with refused("book_needed"):
        hall.sell("Club Special")
    hall.start("Page 1")
    assert hall.call("1 16 47")["calls"] == [1, 16, 47]
    door = hall.cashier.client.get("/door/").text
    assert "March 1, 2008" in door and "looks under 30" in door


def test_a_session_can_be_taken_off_a_shared_count(hall):
    change_pot("super-jackpot", session_types=("evening", "late-night"))
    hall.open("Matinee")
    hall.play("Super Jackpot")
    assert hall.manager.get("pots/super-jackpot/")["count"] == 50
    hall.close()
    hall.open("Evening")
    hall.play("Super Jackpot")
    assert hall.manager.get("pots/super-jackpot/")["count"] == 51
