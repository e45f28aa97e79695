"""The tally works out from the scripts alone what every hall should hold, by the rules as written.

It shares no code with the product, so the two can only agree by both being right.
"""

from collections import Counter
from dataclasses import dataclass

from benchmarks.linked.scripts import HOST, LEFT_OUT, PARTED, Script, Terms

COLUMNS = ("sales_cents", "in_hall_cents", "owes_cents", "won_cents", "miscall_cents")


@dataclass(frozen=True)
class Outcome:
    # The call, whether the pot went, and each winning hall's cards, main prize and pot.
    result: tuple[int, bool, list[tuple[int, int, int, int]]]
    # A hall's record starts with the first, and is itself a start of the second.
    records: dict[int, tuple[list[int], list[int]]]
    paid: dict[int, dict[int, int]]  # In each hall, for each face.
    settles: dict[int, int]  # For this game and all before it.
    pot_cents: int


def _share(cents: int, rate_bp: int) -> int:
    return (cents * rate_bp + 5_000) // 10_000


def _each(cents: int, cards: int) -> int:
    """Divide a purse in one hall, which rounds each share up to a nickel."""
    return -(-cents // (5 * cards)) * 5


def _between(cents: int, cards: dict[int, int]) -> Counter[int]:
    """Divide a prize between halls. An odd cent goes to the one that is furthest below its due."""
    total = sum(cards.values())
    parts = Counter({hall: cents * count // total for hall, count in cards.items()})
    while parts.total() < cents:
        parts[max(sorted(cards), key=lambda hall: cents * cards[hall] - parts[hall] * total)] += 1
    return parts


def _records(script: Script) -> dict[int, tuple[list[int], list[int]]]:
    correction, loss = script.correction, script.loss
    balls = correction.mended(script.balls) if correction else script.balls
    shift = correction.shift if correction else 0
    records = {hall: (balls[: script.bingos[hall].call + shift], balls) for hall in script.stayers}
    records[HOST] = (balls, balls)
    if loss:
        own = script.record_alone(correction)
        records[loss.hall] = (own, own)
    return records


class Tally:
    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self.pot_cents = 0
        self.statement: dict[int, Counter[str]] = {}

    def add(self, script: Script) -> Outcome:
        terms, loss = self._terms, script.loss
        sales = {hall: sheets * terms.price_cents for hall, sheets in script.sheets.items()}
        if loss and loss.how in LEFT_OUT:
            del sales[loss.hall]
        main_shares = {hall: _share(cents, terms.main_bp) for hall, cents in sales.items()}
        pot_shares = {hall: _share(cents, terms.pot_bp) for hall, cents in sales.items()}
        pot = self.pot_cents + sum(pot_shares.values())

        called_on = script.first_call
        true_call = called_on + (script.correction.shift if script.correction else 0)
        pot_won = true_call <= terms.pot_count
        first = [hall for hall in script.stayers if script.bingos[hall].call == called_on]
        cards = {hall: len(script.true_winners(hall)) for hall in sorted(first)}
        main_won = _between(sum(main_shares.values()), cards)
        pot_won_by = _between(pot if pot_won else 0, cards)
        paid_in_error = script.paid_before_correction and called_on <= terms.pot_count < true_call
        pot_in_error = _between(pot if paid_in_error else 0, cards)
        self.pot_cents = 0 if pot_won else pot

        paid: dict[int, dict[int, int]] = {hall: {} for hall in script.sheets}
        for hall, cents in sales.items():
            faces, in_hall = script.true_winners(hall), _share(cents, terms.in_hall_bp)
            kept = []  # These are the shares that a lost hall plays for, and does not owe.
            if loss and loss.hall == hall and loss.how in PARTED and loss.after_call < called_on:
                kept = [main_shares[hall], pot_shares[hall] * (loss.after_call <= terms.pot_count)]
            purses = [in_hall, main_won[hall], pot_won_by[hall], pot_in_error[hall], *kept]
            paid[hall] = dict.fromkeys(faces, sum(_each(purse, len(faces)) for purse in purses))
            self.statement.setdefault(hall, Counter()).update(
                sales_cents=cents,
                in_hall_cents=in_hall,
                owes_cents=main_shares[hall] + pot_shares[hall] - sum(kept),
                won_cents=main_won[hall] + pot_won_by[hall],
                miscall_cents=_each(pot_in_error[hall], len(faces)) * len(faces),
            )
        wins = [(hall, count, main_won[hall], pot_won_by[hall]) for hall, count in cards.items()]
        settles = {hall: self.settles(hall) for hall in script.sheets}
        return Outcome((true_call, pot_won, wins), _records(script), paid, settles, self.pot_cents)

    def settles(self, hall: int) -> int:
        line = self.statement.get(hall, Counter())
        return line["owes_cents"] - line["won_cents"] - line["miscall_cents"]
