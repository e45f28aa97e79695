"""Setting up, selling and drawing raffles in a SampleHall."""

BUNDLES = [{"tickets": 1, "price_cents": 2_00}, {"tickets": 3, "price_cents": 5_00}]
FIFTY = {"name": "Fifty", "kind": "fifty_fifty", "prize_bp": 50_00, "bundles": BUNDLES}
ACE = FIFTY | {"name": "Ace", "kind": "catch_the_ace", "prize_bp": 20_00, "pot_bp": 30_00}


def at(hall, code, address):
    return hall.at(f"raffles/{code}/{address}/")


def state(hall, code):
    [found] = [each for each in hall.manager.get(hall.at("raffles/")) if each["code"] == code]
    return found


def sell(hall, code, quantity=1, bundle=3, seller=None, **more):
    prices = {each["tickets"]: each["price_cents"] for each in state(hall, code)["bundles"]}
    body = {"bundle": bundle, "quantity": quantity, "total_cents": quantity * prices[bundle]}
    return (seller or hall.runner).post(at(hall, code, "sales"), **body | more)


def witnessed(hall, code, address, **body):
    return hall.manager.post(at(hall, code, address), approval=hall.chairperson.approval, **body)


def draw(hall, code, ticket, **more):
    if state(hall, code)["status"] == "selling":
        hall.caller.post(at(hall, code, "close"))
    return witnessed(hall, code, "draws", ticket=ticket, **more)
