"""These checks ask for confirmation of a sale or a sum of cash that looks mistyped.

A question writes nothing, so someone could try amounts again and again to learn what their drawer
should hold. Whether a person who has yet to count is asked therefore never depends on that figure.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from core.errors import BadInput
from core.money import dollars
from core.questions import ask
from hall import likely
from hall.staff.models import Staff
from hall.staff.roles import MANAGER, OVERSEERS, PAYMASTER
from ledger import accounts
from ledger.selectors import balance
from sales.cash.models.drawers import CashCount, Drawer
from sales.cash.rules.cash import itemised, worth
from sales.cash.rules.us_cash import LARGEST_US_NOTE_CENTS, in_canadian
from sales.cash.selectors.drawers import expected_in, may_see_expected
from sales.cash.selectors.us_cash import notes_taken
from sales.till.models.sales import Sale, SaleLine
from sessions.models import BingoSession


def question_basket(lines: Sequence[SaleLine]) -> None:
    quantities: Counter[tuple[str, bool]] = Counter()
    for line in lines:
        quantities[line.name, line.is_regular_book] += line.quantity
    total = sum(line.paid_cents for line in lines)
    if total > likely.LARGEST_SALE_CENTS or any(
        likely.quantity_is_unlikely(quantity, regular_book=is_book)
        for (_, is_book), quantity in quantities.items()
    ):
        ask(
            "That is much more than one player usually takes. Are the quantities right?",
            lines=[f"{quantity:,} × {name}" for (name, _), quantity in quantities.items()],
            yes=f"Yes, {dollars(total)} in all" if total else "Yes, give them",
        )


def question_tenders(sale: Sale) -> None:
    given, due, change = sale.tendered_cents, sale.cash_cents, sale.change_cents
    if change >= likely.IMPOSSIBLE_CHANGE_CENTS:
        message = f"That would be {dollars(change)} in change. Enter the cash that was handed over."
        raise BadInput.at("cash_cents", message)
    note = likely.LARGEST_NOTE_CENTS
    if sale.us_cents:
        note = max(note, in_canadian(LARGEST_US_NOTE_CENTS, sale.session.rules.us_rate_cents))
    if likely.change_is_unlikely(due_cents=due, given_cents=given, largest_note_cents=note):
        ask(
            f"Were you handed {dollars(given)} in cash? {dollars(due)} is due.",
            yes=f"Yes, give {dollars(change)} change",
        )
    if likely.card_part_is_unlikely(card_cents=sale.card_cents, total_cents=sale.total_cents):
        ask(
            f"Did only {dollars(sale.card_cents)} go on the card? "
            f"That leaves {dollars(due)} to pay in cash."
        )


def question_cash_move(
    *,
    actor: Staff,
    session: BingoSession,
    kind: str,
    cents: int,
    giver: Staff | None,
    receiver: Staff | None,
) -> None:
    """Question an unlikely move of cash. A float has no giver, and a drop has no receiver."""
    what, yes = f"A {kind} of {dollars(cents)}", f"Yes, {dollars(cents)}"
    source = session.drawers.filter(staff=giver).last() if giver else None
    holders = [staff for staff in (giver, receiver) if staff]
    largest = likely.largest_cash_move(
        is_float=giver is None,
        pays_prizes=any(each.holds(PAYMASTER, MANAGER) for each in holders),
    )
    if giver is None and _safe_was_counted() and cents > (held := balance(accounts.SAFE)):
        figure = f" The books have {dollars(held)} in it." if actor.holds(*OVERSEERS) else ""
        ask(f"{what} is more than the safe holds.{figure}", yes=yes)
    elif (
        source
        and may_see_expected(actor, source)
        and cents > (held := expected_in([source])[source.account])
    ):
        ask(f"{what} is more than the {dollars(held)} that {source.staff} should hold.", yes=yes)
    elif cents > largest:
        ask(f"{what} is much more than usual. Is it right?", yes=yes)
    elif cents < likely.SMALLEST_CASH_MOVE_CENTS:
        ask(f"{what} is much less than usual. Is it right?", yes=yes)


def _safe_was_counted() -> bool:
    """Say whether the safe was ever counted. Until then, the books do not know what it holds."""
    return CashCount.objects.filter(drawer=None).exists()


def question_drawer_count(
    actor: Staff, drawer: Drawer, pieces: Mapping[str, int], us_cents: int
) -> None:
    if may_see_expected(actor, drawer):
        question_count(pieces, expected_in([drawer])[drawer.account])
        question_us_count(us_cents, notes_taken(drawer).us_cents)
        return
    question_size_of_count(pieces, likely.LARGEST_DRAWER_CENTS)
    if us_cents > likely.LARGEST_US_PILE_CENTS:
        ask(f"US{dollars(us_cents)} is much more than a drawer usually holds. Is it right?")


def question_count(pieces: Mapping[str, int], expected_cents: int) -> None:
    """Question a count that is far from the books.

    The question names the expected cash, so it is only for someone who may see that.
    """
    if likely.cash_is_far_from(counted := worth(pieces), expected_cents):
        ask(
            f"You counted {dollars(counted)}, and the books have {dollars(expected_cents)}. "
            "Is the count right?",
            lines=_itemised(pieces),
        )


def question_us_count(us_cents: int, expected_us_cents: int) -> None:
    if likely.cash_is_far_from(us_cents, expected_us_cents):
        ask(
            f"You counted US{dollars(us_cents)}, and the books have "
            f"US{dollars(expected_us_cents)}. Is the count right?"
        )


def question_size_of_count(pieces: Mapping[str, int], largest_cents: int) -> None:
    most_pieces = max(pieces.values(), default=0)
    if worth(pieces) > largest_cents or most_pieces > likely.MOST_OF_ONE_COIN_OR_NOTE:
        ask(
            f"That comes to {dollars(worth(pieces))}. Did you enter how many there are of each "
            "note and coin, and not what they are worth?",
            lines=_itemised(pieces),
        )


def _itemised(pieces: Mapping[str, int]) -> list[str]:
    return [
        f"{count:,} × {name}: {dollars(cents)}" for name, count, cents in itemised(pieces) if count
    ]


def question_above(largest_cents: int, cents: int, what: str) -> None:
    """Question an amount above `largest_cents`. `what` begins the question, as in "A deposit"."""
    if cents > largest_cents:
        ask(
            f"{what} of {dollars(cents)} is much more than usual. Is it right?",
            yes=f"Yes, {dollars(cents)}",
        )
