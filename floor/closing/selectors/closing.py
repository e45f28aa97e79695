"""This module builds a session's closing summary from the ledger."""

from collections import Counter
from collections.abc import Mapping, Sequence

from django.db.models import Q, QuerySet, Sum

from core.audit.models import AuditEntry
from floor.closing.models import SignOff
from floor.closing.selectors.checklist import checklist
from floor.closing.shapes import ChainHead, Check, ClosingSummary, Figure, Signatures
from floor.stage.side_games import side_games
from games.prizes.side import SIDE_PRIZE_TITLES
from hall.details.selectors.hall import audit_head
from hall.details.selectors.past_names import past_staff_names
from hall.staff.models import Staff
from ledger import accounts
from ledger.accounts import KINDS, kind_of, sign_of
from ledger.besides_bingo import PARTS
from ledger.models import Transfer
from ledger.selectors import balances_in, of_kind
from progressives.models import Pot
from sales.cash.selectors.drawers import before_the_count, drawer_states, drawers, may_see_expected
from sales.cash.shapes import DrawerState
from sales.goods.selectors import tax_taken
from sessions.models import BingoSession
from sessions.shapes.sessions import Session

NOT_CASH = {
    accounts.CARD: "Taken by card",
    accounts.BANK: "Paid by cheque",
    accounts.MERCHANDISE: "Paid in goods",
}
CASH_FLOWS = {
    "float": "Floats",
    "sale": "Till sales",
    "floor_sale": "Floor sales",
    "deal_sales": "Break-open sales",
    "deal_winners": "Break-open winners paid",
    "raffle_sale": "Raffle sales on the floor",
    "raffle_void": "Raffle tickets voided or refunded",
    "void": "Voids",
    "floor_void": "Floor reports voided",
    "refund": "Refunds",
    "top_up": "Deposits to player accounts",
    "cash_out": "Player accounts cashed out",
    "prize_paid": "Prizes paid",
    "door_prize": "Door prizes paid",
    "expense": "Expenses paid",
    "income": "Other income",
    "us_cash": "Taken in U.S. notes instead",
    "drop": "Dropped in the safe",
}


def closing_summary(session: BingoSession, viewer: Staff | None = None) -> ClosingSummary:
    """Sum up a session. With no viewer, as for a report, no drawer's total is kept back."""
    signed = SignOff.objects.filter(session=session).first()
    head = _head(session)
    all_transfers = Transfer.objects.filter(session_id=session.id)
    transfers = all_transfers.filter(entry_number__lte=head.number)
    totals = balances_in(transfers)
    pots = {pot.code: pot.name for pot in Pot.objects.all()}
    pots |= {play.plan.code: play.plan.name for play in session.pot_plays.all()}
    side = {game.ledger_code: game.name for game in side_games()}
    products = dict(session.offers.values_list("code", "name"))
    sales = _figures(of_kind(totals, "sales"), products | side)
    tax = {accounts.TAX_OWED: tax_taken(transfers)}
    games = dict(session.games.values_list("code", "name"))
    to_link = {code: f"{name}: shares of the link's prizes" for code, name in games.items()}
    prizes = [
        *_figures(of_kind(totals, "prizes"), games | side | SIDE_PRIZE_TITLES),
        *_figures(of_kind(totals, "link_shares"), to_link),
        *_figures(of_kind(totals, "pot_funding"), {c: f"Into {name}" for c, name in pots.items()}),
        *_figures(of_kind(totals, "guarantees"), {c: f"{n} guarantee" for c, n in pots.items()}),
        *_figures(of_kind(totals, "share_rounding"), {"": "Shares rounded up"}),
    ]
    gains = _gains(totals)
    states = _drawers(session, signed, viewer)
    hidden = any(each.expected_cents is None for each in states)
    return ClosingSummary(
        session=Session.model_validate(session),
        sales=sales,
        sales_cents=sum(each.amount_cents for each in sales),
        goods=[
            *_figures(of_kind(totals, "goods"), products),
            *_figures(tax, {accounts.TAX_OWED: "Tax taken, and owed"}),
        ],
        prizes=prizes,
        prizes_cents=sum(each.amount_cents for each in prizes),
        adjustments=[each for each in gains if each.code not in ("sales", *accounts.PRIZE_COSTS)],
        net_cents=sum(each.amount_cents for each in gains),
        pots_won=_figures(_pots_won(transfers), pots),
        not_cash=_figures(_not_cash(transfers), NOT_CASH),
        cash=[] if hidden else _figures(_cash_flows(states, head.number), CASH_FLOWS),
        cash_expected_cents=None if hidden else sum(each.expected_cents or 0 for each in states),
        cash_counted_cents=sum(each.counted_cents or 0 for each in states),
        drawers=states,
        checklist=[Check(**each) for each in signed.checklist]
        if signed
        else checklist(session, states),
        signatures=signed and _signatures(signed, head.number),
        audit_head=head,
        since_close=_gains(balances_in(all_transfers.filter(entry_number__gt=head.number)))
        if signed
        else [],
    )


def _head(session: BingoSession) -> ChainHead:
    number = session.closing_entry_number
    return ChainHead.model_validate(AuditEntry.objects.get(pk=number) if number else audit_head())


def _figures(cents: Mapping[str, int], names: Mapping[str, str]) -> list[Figure]:
    """Return the amounts as named figures, in the order of `names` and without zeros."""
    unnamed = {code: code.replace("_", " ").capitalize() for code in cents if code not in names}
    return [
        Figure(code=code, name=name, amount_cents=cents[code])
        for code, name in {**names, **unnamed}.items()
        if cents.get(code)
    ]


def _gains(totals: Mapping[str, int]) -> list[Figure]:
    """Return what each kind of income and expense adds to the hall's result."""
    gains: Counter[str] = Counter()
    for account, cents in totals.items():
        if kind_of(account) in accounts.RESULT:
            gains[kind_of(account)] -= cents * sign_of(account)
    together = [kind for part in PARTS for kind in part.kinds]
    names = {kind: KINDS[kind][1] for kind in (*together, *KINDS)}
    return _figures(gains, names | {"over_short": "Cash over or short"})


def _not_cash(transfers: QuerySet[Transfer]) -> dict[str, int]:
    """Return what went by card, cheque or goods. Other income at the bank is no cheque paid."""
    touching = Q(debit__in=NOT_CASH) | Q(credit__in=NOT_CASH)
    totals = balances_in(transfers.filter(touching).exclude(kind__startswith="income"))
    return {account: abs(totals[account]) for account in NOT_CASH}


def _pots_won(transfers: QuerySet[Transfer]) -> dict[str, int]:
    owed = accounts.PRIZES_OWED
    paid = balances_in(transfers.filter(debit=owed) | transfers.filter(credit=owed))
    return {code: -cents for code, cents in of_kind(paid, "pot").items()}


def _cash_flows(states: Sequence[DrawerState], last_entry: int) -> Counter[str]:
    """Return the cash that went through these drawers, by kind.

    This goes by drawer and not by session, because tonight's cash may pay another night's refund.
    """
    names = {accounts.drawer(each.id) for each in states}
    transfers = before_the_count(names).filter(entry_number__lte=last_entry)
    flows: Counter[str] = Counter()
    rows = transfers.values_list("kind", "debit", "credit").annotate(Sum("amount_cents"))
    for kind, debit, credit, cents in rows:
        flows[kind] += cents * ((debit in names) - (credit in names))
    return flows


def _drawers(
    session: BingoSession, signed: SignOff | None, viewer: Staff | None
) -> list[DrawerState]:
    these = drawers().filter(session=session)
    if signed is None:
        return drawer_states(these, viewer)
    hidden = {drawer.id for drawer in these if not may_see_expected(viewer, drawer)}
    return [
        DrawerState.model_validate(
            each | ({"expected_cents": None} if each["id"] in hidden else {})
        )
        for each in signed.drawers
    ]


def _signatures(signed: SignOff, entry: int) -> Signatures:
    names = past_staff_names()
    return Signatures(
        at=signed.at,
        manager=names.at_entry(signed.manager_id, entry),
        chairperson=names.at_entry(signed.chairperson_id, entry),
        reason=signed.reason,
    )
