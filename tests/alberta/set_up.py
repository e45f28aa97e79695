"""Changes to the sample's set-up, made before a session opens."""

from games.models import Program
from games.plans import ProgramPlan
from games.services.programs import save_program
from sessions.models import PriceList
from sessions.plans import ProductPlan
from sessions.services.catalogue import save_product

TOP_ROW = "1 16 31 46 61"  # Of faces 1, 4 and 5.
FACE_ONE = [
    1,
    16,
    31,
    46,
    61,
    2,
    17,
    32,
    47,
    62,
    3,
    18,
    48,
    63,
    4,
    19,
    33,
    49,
    64,
    5,
    20,
    34,
    50,
    65,
]
APPROVED = {"reference": "A-17", "approved_on": "2020-02-01"}


def change_games(change, *codes):
    program = Program.objects.get(code="regular")
    for game in program.games:
        if game["code"] in codes:
            change(game)
    types = ("matinee", "evening", "late-night")
    plan = ProgramPlan(code="regular", name=program.name, session_types=types, games=program.games)
    save_program(actor=None, plan=plan)


def add_product(name, price_cents, *games, **facts):
    """Sold at the Evening session, and played on these games."""
    code = name.lower().replace(" ", "-")
    save_product(actor=None, plan=ProductPlan(code=code, name=name, **facts))
    prices = PriceList.objects.get(session_type__code="evening")
    prices.prices_cents[code] = price_cents
    prices.save()
    change_games(lambda game: game["papers"].append({"product": code, "perm": "Sample"}), *games)


def won(closing):
    return [each["amount_cents"] for each in closing["winnings"]]


def words(hall):
    return " ".join(hall.caller.get("console/")["cue"]["say"])


def page_text(person, address):
    response = person.client.get(address)
    assert response.status_code == 200
    return " ".join(response.content.decode().split())
