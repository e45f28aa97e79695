"""What the caller says for the less usual turns of a pot."""

from tests.alberta.set_up import words
from tests.support.prizes import change_pot, win_the_loonie


def test_a_pot_is_told_apart_from_the_prize_of_the_same_name(hall):
    hall.open()
    hall.start("Page 3")
    hall.complete(1, on_call=8)
    hall.claim(1)
    hall.close_part()

    assert "The Letter X is won: one winner, $50. Game prize: one winner, $50." in words(hall)


def test_a_pot_won_exactly_on_its_count_has_one_call(hall):
    change_pot("letter-x", won_by="on_count")
    hall.open()
    hall.start("Page 3")
    hall.call("1-8")

    assert "That is call 8, the only one for the $50 jackpot." in words(hall)


def test_a_loonie_that_can_be_won_again_keeps_its_number(hall):
    change_pot("loonie", wins_again=True)
    hall.open()
    win_the_loonie(hall, True)
    hall.play("Page 2")
    hall.start("Page 4")
    hall.call("1 16 31 46 9 61")
    assert "That is the Loonie number for this game." in words(hall)

    hall.claim(1, [hall.sell()])
    assert "have you one on another receipt?" in words(hall)
