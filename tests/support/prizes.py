"""Quick ways to have a prize waiting, in a SampleHall with a session open."""

from games.models import Program
from games.plans import ProgramPlan
from games.services.programs import save_program
from progressives.models import Pot
from progressives.services.pots import save_pot

FRO_CLEAR = {"name": "Winner Name", "id_kind": "Passport", "reference": "F-77", "result": "clear"}
SIGNED = {"name": "Winner Name", "address": "1 Hall Rd", "phone": "555-0100"}


def set_prize(game_code, **prize):
    """The prize of a game's first part, for sessions opened from now on."""
    program = Program.objects.get(code="regular")
    for game in program.games:
        if game["code"] == game_code:
            game["parts"][0]["prize"] = prize
    types = ("matinee", "evening", "late-night")
    plan = ProgramPlan(code="regular", name=program.name, session_types=types, games=program.games)
    save_program(actor=None, plan=plan)


def slips(closing):
    return [number for each in closing["winnings"] for number in each["slips"]]


def win_a_line(hall, game="Mini 1", faces=(1,), receipts=()):
    """Faces 1 and 4 have the same top row. It answers with the prize numbers."""
    hall.start(game)
    hall.call("1 16 31 46 61")
    for face in faces:
        hall.claim(face, receipts)
    return slips(hall.close_part())


def ticket_holder(hall):
    return [hall.sell(), hall.sell("Loonie Pot Ticket", book_seen=True)]


def win_the_loonie(hall, *signed):
    """One ticket holder for each of `signed` wins Page 2's $50 line on the Loonie number."""
    players = [ticket_holder(hall) for _ in signed]
    hall.indicator(9)
    hall.start("Page 2")
    hall.call("1 16 31 46 9 61")
    for face, receipts, has_signed in zip((1, 4), players, signed, strict=False):
        hall.claim(face, receipts, signed=has_signed)
    return slips(hall.close_part())


def amounts(closing):
    return [won["amount_cents"] for won in closing["winnings"]]


def change_pot(code, **changes):
    save_pot(actor=None, plan=Pot.objects.get(code=code).plan.model_copy(update=changes))
