"""This module lays out a prize's slip, for the browser and for an ESC/POS printer."""

from collections.abc import Iterator

from core.money import dollars
from games.rules.faces import LETTERS
from hall.details.models import Hall
from sales.printing.slips import RULE, Row, letterhead, local_time
from verification.claims.models import Claim
from verification.prizes.models.prizes import Hold, Prize
from verification.prizes.rules.payouts import slip_code
from verification.prizes.selectors.prizes import prize_state, winning_claims
from verification.prizes.shapes.prizes import PrizeState

NEEDS = {
    "fro": "ID and FRO check",
    "signature": "Signature",
    "manager": "Unsigned ticket",
    "review": "Manager's review",
    "ruling": "New ruling",
    "link": "The link's result",
}


def prize_rows(hall: Hall, prize: Prize, *, copy: bool) -> list[Row]:
    state = prize_state(prize)
    colour = f" ({state.colour})" if state.colour else ""
    faces = [
        row
        for claim in winning_claims(prize)
        for face in claim.faces
        if face.electronic
        for row in _face(face, claim.completed_on)
    ]
    signed = ["Winner's signature"] if state.payment or faces else []
    if any(hold.kind == Hold.Kind.SIGNATURE for hold in prize.holds.all()):
        signed = ["Name", "Address", "Phone", "Winner's signature"]
    return [
        *([Row("stamp", "COPY")] if copy else []),
        *letterhead(hall, prize.at if copy else None),
        RULE,
        Row("title", f"Prize slip {state.number}"),
        Row("centre", state.session),
        Row("centre", f"{state.game}{colour}, {state.pattern}"),
        *([Row("centre", f"Face {', '.join(map(str, state.faces))}")] if state.faces else []),
        Row("centre", f"Won {local_time(hall, state.at)}"),
        RULE,
        *_money(state),
        *_status_rows(hall, state),
        *faces,
        *(Row("signature", each) for each in signed),
        Row("barcode", slip_code(state.number)),
    ]


def _face(claim: Claim, completed_on: int | None) -> Iterator[Row]:
    """Draw a device's face, since there is no paper to sign. Winning squares are in brackets."""
    labels = ["/".join(map(str, held)) or "FREE" for held in claim.squares]
    cells = [f"[{text}]" if claim.way >> at & 1 else text for at, text in enumerate(labels)]
    yield RULE
    yield Row("centre", f"Face {claim.face_number}, played on a device")
    yield Row("cells", " ".join(LETTERS))
    yield from (Row("cells", " ".join(cells[at : at + 5])) for at in range(0, 25, 5))
    yield Row("centre", f"Complete on call {completed_on}")


def _money(prize: PrizeState) -> Iterator[Row]:
    for share in prize.shares:
        yield Row("line", share.name, dollars(share.amount_cents))
    yield Row("total", "Prize", dollars(prize.amount_cents))
    if prize.withheld_cents:
        yield Row("line", "Withheld for the FRO", dollars(prize.withheld_cents))
    if paid := prize.payment:
        if paid.merchandise:
            yield Row("line", f"Handed over: {paid.merchandise}")
        if paid.rounding_cents:
            yield Row("note", "Cash is rounded to the nearest 5 cents.")
        if paid.paid_cents:
            how = f"Cheque {paid.cheque_number}" if paid.cheque_number else "Cash"
            how = "To the account" if paid.method == "balance" else how
            yield Row("total", how, dollars(paid.paid_cents))


def _status_rows(hall: Hall, prize: PrizeState) -> Iterator[Row]:
    if paid := prize.payment:
        yield Row("stamp", "PAID")
        yield Row("centre", f"{paid.by}, {local_time(hall, paid.at)}")
    elif prize.status == "cancelled":
        yield Row("stamp", "CANCELLED")
    else:
        yield Row("stamp", "NOT YET PAID")
        for kind in prize.holds:
            yield Row("centre", f"Waiting for: {NEEDS[kind]}")
        also = " and government ID" if "fro" in prize.holds else ""
        yield Row("centre", f"Bring this slip{also} to the paymaster.")
