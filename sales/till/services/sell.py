"""This command makes a sale: its receipt, its tenders and its entries in the books."""

from collections import Counter
from collections.abc import Mapping, Sequence

from core import clock
from core.commands import command, note
from core.errors import BadInput, Refusal
from core.money import dollars
from core.prepared import create, insert
from core.shapes import MAX_CENTS
from hall.staff.models import Staff
from ledger import accounts
from ledger.selectors import balance
from ledger.services import Move, post
from sales.accounts.models import PlayerAccount
from sales.cash.rules.us_cash import LARGEST_US_NOTE_CENTS, in_canadian
from sales.cash.services.drawers import drawer_for
from sales.till.models.sales import Sale, SaleLine
from sales.till.rules.pricing import Tenders, match_up, tenders_for
from sales.till.selectors.receipts import (
    book_behind,
    next_receipt_number,
    receipt_number,
    standing_sales,
)
from sales.till.selectors.terms import has_terms, lines_of_player
from sales.till.services import basket, doubts, terms
from sales.till.ticket_counter import ticket_counter
from sessions.models import BingoSession, Offer
from sessions.selectors.sessions import booking_for, get_session, offers_of, require_open


@command("sale.made")
def sell(
    *,
    actor: Staff | None,
    session_id: int,
    total_cents: int | None,
    items: Mapping[str, int] | None = None,
    packages: Mapping[str, int] | None = None,
    later_items: Mapping[str, int] | None = None,
    trade_ins: Mapping[str, int] | None = None,
    earlier_items: basket.ByPrice | None = None,
    traded_faces: Mapping[str, Sequence[int]] | None = None,
    raffles: Mapping[str, int] | None = None,
    cash_cents: int | None = None,
    card_cents: int = 0,
    card_reference: str = "",
    book_receipt: str | int | None = None,
    book_seen: bool = False,
    balance_account: str = "",
    electronic: bool = False,
    player: PlayerAccount | None = None,
    late: bool = False,
    free_reason: str = "",
    us_cents: int = 0,
) -> Sale:
    """Sell a basket, and return the sale.

    `total_cents` is the total that the seller saw; a program that saw none passes None.
    `balance_account` is a player's ledger account, which then pays for all of it. A `late` sale was
    made on paper at the time, so what has gone off sale since does not stop it, and its seller
    says in `later_items` which were sold after a player's first, and in `earlier_items` which
    before a price was amended.
    """
    session = get_session(session_id)
    if not late:
        require_open(session)
    offers = {offer.code: offer for offer in offers_of(session.id)}
    lower = basket.at_lower_prices(session, offers, later_items=later_items, trade_ins=trade_ins)
    lower += basket.at_earlier_prices(session, offers, earlier_items)
    lines = basket.price_basket(session, offers, items or {}, packages or {}, lower)
    for_raffles = ticket_counter().price(session, raffles) if raffles else Counter()
    if not (lines or raffles):
        raise BadInput("empty_basket", "The basket is empty. Add something first.")
    if not late:
        basket.check_on_sale(session, lines, electronic)
    book_sale = shown = None
    if book_receipt:
        [shown] = standing_sales(session.id, [receipt_number(book_receipt)])
        book_sale, book_seen = book_behind(shown), book_seen or shown.book_seen
    earlier, has_played = [], bool(shown)
    if shown and _looks_back(offers, lines, shown, has_book=bool(book_sale or book_seen)):
        earlier = lines_of_player([shown], player.id if player else None)
        # Buying only goods or raffle tickets is no first purchase of bingo.
        has_played = any(not line.is_goods for line in earlier)
    if not (book_seen or late or session.rules.partial_books_win_lucky_pots):
        basket.require_whole_book_for_tickets(offers, lines, book_sale)
    if free_reason:
        basket.make_free(session, lines)
        # Free extras go to someone who is already playing, and give no second door prize entry.
        book_seen = not any(line.is_regular_book for line in lines)
    elif not book_sale and not book_seen:
        basket.require_book(offers, lines, shown=bool(book_receipt))
    handed_back = []
    if not (late or free_reason):
        terms.require_needs(offers, lines, earlier)
        handed_back = terms.cards_handed_back(lines, earlier, electronic=electronic)
        lines = list(terms.step_down(offers, lines, earlier))
    basket.add_tax(session, offers, lines)
    total = _agreed_total(sum(line.paid_cents for line in lines) + for_raffles.total(), total_cents)
    if not (late or has_played or book_seen or free_reason):
        basket.require_minimum(session.rules, offers, lines)
    us_worth = _us_worth(session, us_cents, due_cents=total - card_cents)
    if us_cents:
        cash_cents = (cash_cents or 0) + us_worth
    tenders = _tenders(total, cash_cents, card_cents, card_reference, balance_account)
    sale = Sale(
        number=next_receipt_number(),
        session=session,
        at=clock.now(),
        seller=actor,
        seller_name=actor.name if actor else "",
        drawer=drawer_for(staff=actor, session=session) if actor and not balance_account else None,
        electronic=electronic,
        player=player,
        late=late,
        total_cents=total,
        tendered_cents=tenders.cash_cents if cash_cents is None else cash_cents,
        card_reference=card_reference if card_cents else "",
        balance_account=balance_account,
        book_sale=book_sale,
        first_sale_id=(shown.first_sale_id or shown.id) if shown else None,
        free_reason=free_reason,
        us_cents=us_cents,
        us_worth_cents=us_worth,
        book_seen=book_seen and not book_sale,
        cash_cents=tenders.cash_cents,
        card_cents=tenders.card_cents,
        balance_cents=tenders.balance_cents,
        rounding_cents=tenders.rounding_cents,
    )
    create(sale)
    doubts.question_basket(lines)
    doubts.question_tenders(sale)
    for line in lines:
        line.sale = sale
    insert(lines)
    terms.spoil(sale, handed_back, traded_faces or {})
    if raffles:
        ticket_counter().issue(sale, raffles)
    moves = _moves(sale, lines, for_raffles)
    post(kind="sale", ref=sale.ref, booking=booking_for(session), moves=moves)
    _book_us_notes(sale)
    if free_reason:
        note(free=True)
    note(receipt=sale.number, total_cents=total, items=items or {}, packages=packages or {})
    return sale


def _looks_back(
    offers: Mapping[str, Offer], lines: Sequence[SaleLine], shown: Sale, *, has_book: bool
) -> bool:
    """Say whether the player's other receipts matter. An ordinary sale does not read them."""
    return any(has_terms(offers[line.product]) for line in lines) or (
        not has_book
        and (any(offer.is_goods for offer in offers.values()) or not shown.lines.exists())
    )


def _agreed_total(total: int, seen_cents: int | None) -> int:
    if total > MAX_CENTS:
        raise BadInput("bad_input", f"One sale can come to {dollars(MAX_CENTS)} at most.")
    if seen_cents is not None and seen_cents != total:
        raise Refusal(
            "total_changed",
            f"The total is {dollars(total)}, not {dollars(seen_cents)}. Check it and try again.",
            total_cents=total,
        )
    return total


def _us_worth(session: BingoSession, us_cents: int, *, due_cents: int) -> int:
    if not us_cents:
        return 0
    if not session.rules.us_rate_cents:
        raise Refusal("no_us_cash", "This session takes no U.S. cash. It has no posted rate.")
    rate = session.rules.us_rate_cents
    worth = in_canadian(us_cents, rate)
    if due_cents <= 0 or worth - due_cents > in_canadian(LARGEST_US_NOTE_CENTS, rate):
        raise BadInput.at(
            "us_cents", "That is more U.S. cash than this sale needs. Hand some back."
        )
    return worth


def _book_us_notes(sale: Sale) -> None:
    """Book the drawer's purchase of the U.S. notes, so that the sale itself is in Canadian cash."""
    if not sale.us_cents:
        return
    if sale.drawer is None:
        raise Refusal("no_us_cash", "U.S. cash can be taken only into a drawer.")
    notes = accounts.us_in_drawer(sale.drawer.id)
    move = Move(debit=notes, credit=sale.drawer.account, cents=sale.us_worth_cents)
    post(kind="us_cash", ref=sale.ref, booking=booking_for(sale.session), moves=[move])


def _tenders(total: int, cash: int | None, card: int, reference: str, account: str) -> Tenders:
    if account:
        if cash or card:
            raise BadInput("bad_input", "A sale from a balance takes no cash or card.")
        if (held := balance(account)) < total:
            raise Refusal(
                "balance_too_low",
                f"That costs {dollars(total)}, and the balance is {dollars(held)}. "
                "Add money at the till.",
            )
        return tenders_for(total, balance_cents=total)
    if card > total:
        raise BadInput.at("card_cents", f"The card cannot pay more than {dollars(total)}.")
    if card and not reference:
        raise BadInput.at("card_reference", "Enter the reference from the card terminal's slip.")
    tenders = tenders_for(total, card_cents=card)
    if cash is not None and cash < tenders.cash_cents:
        raise Refusal(
            "cash_short",
            f"{dollars(cash)} is {dollars(tenders.cash_cents - cash)} short. "
            "Take more cash, or put the rest on a card.",
        )
    return tenders


def _moves(sale: Sale, lines: Sequence[SaleLine], for_raffles: Counter[str]) -> list[Move]:
    amounts = Counter(for_raffles)
    for line in lines:
        account = accounts.goods if line.is_goods else accounts.sales
        amounts[account(line.product)] += line.paid_cents - line.tax_cents
        amounts[accounts.TAX_OWED] += line.tax_cents
    cash = sale.drawer.account if sale.drawer else accounts.SAFE
    sources = [
        (sale.balance_account, sale.balance_cents),
        (accounts.CARD, sale.card_cents),
        (cash, sale.cash_cents - sale.rounding_cents),
    ]
    return [
        *(Move(debit=by, credit=of, cents=cents) for of, by, cents in match_up(amounts, sources)),
        Move(debit=cash, credit=accounts.CASH_ROUNDING, cents=sale.rounding_cents),
    ]
