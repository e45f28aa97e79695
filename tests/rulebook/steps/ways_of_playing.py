"""Free numbers, unused columns, second bingos and patterns on several faces."""

from tests.rulebook.night import phrase
from tests.rulebook.steps.play import claim_faces, upheld
from tests.support.own_games import edit_game, edit_last_part

FREE_NUMBERS = {
    "odd numbers": "odd",
    "even numbers": "even",
    "numbers ending in the date's last digit": "date_digit",
    "numbers of the date's parity": "date_parity",
    "numbers of the first ball's parity": "first_ball_parity",
}


def _mark(night, name, **fields):
    edit_game(night.hall, name, lambda game: game.update(fields))


@phrase(f'"<name>" has the (?P<which>{"|".join(FREE_NUMBERS)}) free')
def free_numbers(night, name, which):
    _mark(night, name, free_numbers=FREE_NUMBERS[which])


@phrase('"<name>" has call <n> wild, and its wilds are no calls')
def free_wilds(night, name, n):
    _mark(night, name, wild_ball=n, wilds_free=True)


@phrase('"<name>" calls only (?P<letters>[BINGO](?:[ ,]*(?:and )?[BINGO])*)')
def calls_only(night, name, letters):
    _mark(night, name, letters="".join(each for each in letters if each in "BINGO"))


@phrase('"<name>" plays on for a second bingo at <money>')
def second_bingo(night, name, money):
    edit_last_part(night.hall, name, second_bingo_cents=money)


@phrase('"<name>" needs the pattern on <n> faces?')
def needs_faces(night, name, n):
    edit_last_part(night.hall, name, faces=n)


@phrase(r"<player> claims faces (?P<faces>\d+(?:(?:,? and|,) \d+)+)")
def claims_faces(night, player, faces):
    first, *more = (int(word) for word in faces.replace(",", " ").split() if word != "and")
    night.claim = upheld(night, player, first, *more) or claim_faces(night, player, first, *more)
