"""These commands make a refund, and record that a player had to leave."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from core import clock
from core.commands import command, note
from core.errors import Refusal
from core.money import dollars
from core.words import spoken_day
from games.selectors.play import progress_by_product
from hall.backups import numbering
from hall.backups.lost_payments import ask_if_paid_back
from hall.staff.models import Staff
from hall.staff.roles import CHAIRPERSON, MANAGER, PAYMASTER
from hall.staff.services.approvals import require_approval
from ledger import accounts
from ledger.services import Move, post
from refunds.models import Departure, Refund, RefundLine, Repayment, ReturnedFace
from refunds.selectors.valuation import Valuation, sales_shown, value
from refunds.shapes import NewRefund
from sales.accounts.services.balances import refresh_devices
from sales.till.models.sales import SaleLine
from sales.till.rules.pricing import match_up
from sales.till.selectors.faces import keyed_faces
from sales.till.selectors.terms import broken_terms
from sessions.selectors.sessions import booking_for, offers_of


@command("player.left")
def record_departure(*, actor: Staff, receipts: Sequence[str]) -> datetime:
    """Record that a player had to leave, so that a later refund is valued at this moment."""
    sales = sales_shown(receipts)
    session = sales[0].session
    if session.ended_at:
        return session.ended_at  # Everyone had to stop then.
    Departure.objects.bulk_create(
        Departure(sale=sale, at=clock.now(), recorded_by=actor) for sale in sales
    )
    note(session_id=session.id, receipts=[sale.number for sale in sales])
    return clock.now()


@command("refund.made")
def make_refund(*, actor: Staff, approver: Staff | None, asked: NewRefund) -> Refund:
    """Refund the paper that was handed back.

    The approval is checked last, so that nobody is fetched for a refund that would be refused.
    """
    valued = value(asked, actor)
    _require_payable(valued, asked)
    _require_traded_paper(valued)
    _require_terms_kept(valued)
    faces = list(_faces(valued, asked.faces))
    if valued.payment.cash_cents or valued.payment.card_cents:
        ask_if_paid_back(sale.number for sale in valued.sales)
    roles = (CHAIRPERSON, PAYMASTER) if actor.holds(MANAGER) else (MANAGER,)
    what = _describe(valued)
    refund = Refund.objects.create(
        number=numbering.next_number(numbering.REFUND_SLIPS),
        session=valued.session,
        at=clock.now(),
        valued_at=valued.moment,
        made_by=actor,
        approved_by=require_approval(actor=actor, approver=approver, roles=roles, of=what),
        reason=asked.reason,
        last_day=valued.last_day,
        exception=asked.exception if valued.overdue else "",
        drawer=valued.drawer,
        card_reference=asked.card_reference,
        **dict(valued.payment),
    )
    _save_parts(refund, valued, faces)
    refresh_devices(*(sale.player_id for sale in valued.sales))
    post(kind="refund", ref=refund.ref, booking=booking_for(valued.session), moves=_moves(valued))
    note(
        session_id=valued.session.id,
        refund=refund.number,
        receipts=[sale.number for sale in valued.sales],
        total_cents=refund.total_cents,
        valued_at=valued.moment,
        valued_as=valued.basis,
        exception=valued.overdue,
    )
    return refund


def _describe(valued: Valuation) -> str:
    """Describe the refund for its approver, naming whatever is unusual about it."""
    kind = "A late refund" if valued.overdue else "A refund"
    by_hand = ", valued at a moment chosen by hand," if valued.basis == "stated" else ""
    return f"{kind} of {dollars(valued.payment.total_cents)}{by_hand}"


def _require_payable(valued: Valuation, asked: NewRefund) -> None:
    total = valued.payment.total_cents
    if not total:
        raise Refusal("worth_nothing", "There is nothing to refund. Tick the paper handed back.")
    if asked.total_cents not in (None, total):
        raise Refusal(
            "total_changed",
            f"It is now worth {dollars(total)}. Check it and try again.",
            total_cents=total,
        )
    if valued.overdue and not asked.exception:
        day = valued.last_day
        raise Refusal(
            "too_late",
            f"The last day to collect this refund was {spoken_day(day)}. "
            "A manager can make an exception, with a reason.",
        )


def _paper_in(valued: Valuation) -> Counter[str]:
    paper: Counter[str] = Counter()
    for line in valued.lines:
        if not line.trade_in_fee:
            paper[line.product] += line.quantity
    return paper


def _require_traded_paper(valued: Valuation) -> None:
    """Refuse the fee for a trade-in to a player who keeps the new card."""
    paper = _paper_in(valued)
    for line in valued.lines:
        if line.trade_in_fee and not paper[line.product]:
            message = f"{line.name} is refunded only with its card. Tick the paper too."
            raise Refusal("card_needed", message)


def _require_terms_kept(valued: Valuation) -> None:
    """Refuse a refund that leaves a lower price or a product without what it was sold on.

    A product that can no longer win holds nothing back, since it could not be refunded itself.
    """
    session = valued.session
    offers = {offer.code: offer for offer in offers_of(session.id)}
    still_to_play = {
        code
        for code, played in progress_by_product(session.id).items()
        if session.is_open and any(game.ended_at is None for game in played.games)
    }
    taken: Counter[int] = Counter()
    for line in valued.lines:
        if line.sold:
            taken[line.sold.id] += line.quantity
    for sale in valued.sales:
        if broken := broken_terms(offers, sale, taken, still_to_play):
            raise broken


def _faces(valued: Valuation, keyed: Mapping[str, Sequence[int]]) -> Iterator[ReturnedFace]:
    """Yield an unsaved row for each keyed face, and refuse any that is not on this paper."""
    for game, product, number in keyed_faces(valued.session, _paper_in(valued), keyed, "faces"):
        yield ReturnedFace(game=game, product=product, number=number)


def _save_parts(refund: Refund, valued: Valuation, faces: Sequence[ReturnedFace]) -> None:
    parts: list[RefundLine | Repayment | ReturnedFace] = [*valued.lines, *valued.repayments, *faces]
    for part in parts:
        part.refund = refund
    RefundLine.objects.bulk_create(valued.lines)
    Repayment.objects.bulk_create(valued.repayments)
    ReturnedFace.objects.bulk_create(faces)
    sold = []
    for line in valued.lines:
        if line.sold:
            line.sold.returned += line.quantity
            sold.append(line.sold)
    SaleLine.objects.bulk_update(sold, ["returned"])


def _moves(valued: Valuation) -> list[Move]:
    payment = valued.payment
    amounts: Counter[str] = Counter()
    for line in valued.lines:
        account = accounts.goods if line.sold and line.sold.is_goods else accounts.sales
        amounts[account(line.product)] += line.paid_cents - line.tax_cents
        amounts[accounts.TAX_OWED] += line.tax_cents
    cash = valued.drawer.account if valued.drawer else accounts.SAFE
    sources = Counter({accounts.CARD: payment.card_cents})
    for repayment in valued.repayments:
        sources[repayment.sale.balance_account] += repayment.balance_cents
    sources[cash] = payment.cash_cents - payment.rounding_cents
    paid = match_up(amounts, sources.items())
    return [
        *(Move(debit=of, credit=by, cents=cents) for of, by, cents in paid),
        Move(debit=accounts.CASH_ROUNDING, credit=cash, cents=payment.rounding_cents),
    ]
