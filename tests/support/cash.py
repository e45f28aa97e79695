"""Handling cash and paper in a SampleHall."""

from sales.cash.rules.cash import DENOMINATIONS


def pieces(cents):
    """Notes and coins that come to this much."""
    found = {}
    for value in DENOMINATIONS:
        found[value], cents = divmod(cents, int(value))
    assert cents == 0
    return found


def move_cash(hall, kind, cents, person, **more):
    """The manager does it for them."""
    whose = person.staff.id
    return hall.manager.post(
        hall.at("cash-moves/"), kind=kind, amount_cents=cents, staff_id=whose, **more
    )


def own_drawer(person):
    return person.get("drawers/mine/")[-1]


def count(person, cents, **more):
    return person.post(f"drawers/{own_drawer(person)['id']}/counts/", pieces=pieces(cents), **more)


def deliver(hall, product="share-the-wealth", serial="A100", numbers=(1, 500), **more):
    run = {"first_number": numbers[0], "last_number": numbers[1]}
    return hall.manager.post("lots/", product=product, serial=serial, **run, **more)


def hand(hall, way, lot, person, first, last):
    """`way` is "issue" or "return"."""
    pile = {"lot_id": lot["id"], "first_number": first, "last_number": last}
    return hall.manager.post(hall.at(f"paper/{way}/"), staff_id=person.staff.id, piles=[pile])[0]
