"""Stocking and selling break-open deals in a SampleHall."""

LUCKY_LOON = {"ticket_count": 2000, "price_cents": 1_00, "prizes_cents": 1_400_00}


def stock(hall, serial="A100", **terms):
    """A new type, and one deal of it."""
    made = hall.manager.post("ticket-types/", **{"name": f"Type {serial}", **LUCKY_LOON, **terms})
    return hall.manager.post("deals/", ticket_type=made["code"], serials=[serial])[0]


def deal(hall, serial="A100"):
    return hall.manager.get("deals/", serial=serial)[0]


def at_deal(hall, address, serial="A100"):
    return f"deals/{deal(hall, serial)['id']}/{address}"


def take(hall, serial="A100", seller=None):
    address = at_deal(hall, "take/", serial)
    return (seller or hall.runner).post(address, session_id=hall.session["id"])


def give_back(hall, serial, unsold, winners_cents, seller=None):
    address = at_deal(hall, "return/", serial)
    return (seller or hall.runner).post(address, unsold=unsold, winners_cents=winners_cents)
