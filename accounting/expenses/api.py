"""These routes record and list expenses, other income, and payments of what is owed."""

from accounting.expenses import services
from accounting.expenses.models import Voucher
from accounting.expenses.selectors.debts import unsettled_debts
from accounting.expenses.selectors.vouchers import listed_voucher, listed_vouchers
from accounting.expenses.shapes import (
    Debt,
    ListedVoucher,
    NewExpense,
    NewIncome,
    NewSettlement,
    VoucherQuery,
    VoucherReversal,
)
from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import MANAGER, OVERSEERS
from sessions.selectors.charities import month_of
from sessions.selectors.schedule import business_date_now


@api.get("vouchers/", *OVERSEERS)
def list_vouchers(request: ApiRequest, query: VoucherQuery) -> list[ListedVoucher]:
    """A month's or a session's expenses, other income, payments and collections."""
    if query.session_id:
        return listed_vouchers(Voucher.objects.filter(session_id=query.session_id))
    dates = month_of(query.month or business_date_now())
    return listed_vouchers(Voucher.objects.filter(business_date__range=dates))


@api.post("expenses/", MANAGER, status=201)
def pay_expense(request: ApiRequest, body: NewExpense) -> ListedVoucher:
    """Record an expense, with a second person's PIN."""
    voucher = services.pay_expense(actor=request.actor, approver=request.approver, asked=body)
    return listed_voucher(voucher.id)


@api.post("other-income/", MANAGER, status=201)
def receive_income(request: ApiRequest, body: NewIncome) -> ListedVoucher:
    """Record other income, with a second person's PIN."""
    voucher = services.receive_income(actor=request.actor, approver=request.approver, asked=body)
    return listed_voucher(voucher.id)


@api.get("debts/", *OVERSEERS)
def list_debts(request: ApiRequest) -> list[Debt]:
    """What is left to pay or collect: tax, a supplier, linked halls, and signed months' shares."""
    return unsettled_debts()


@api.post("debts/payments/", MANAGER, status=201)
def pay_debt(request: ApiRequest, body: NewSettlement) -> ListedVoucher:
    """Pay some or all of what the hall owes, with a second person's PIN."""
    voucher = services.pay_debt(actor=request.actor, approver=request.approver, asked=body)
    return listed_voucher(voucher.id)


@api.post("debts/collections/", MANAGER, status=201)
def collect_debt(request: ApiRequest, body: NewSettlement) -> ListedVoucher:
    """Take in what the operator or a charity owes the hall, with a second person's PIN."""
    voucher = services.collect_debt(actor=request.actor, approver=request.approver, asked=body)
    return listed_voucher(voucher.id)


@api.post("vouchers/<int:voucher_id>/reverse/", MANAGER, status=201)
def reverse_voucher(request: ApiRequest, body: VoucherReversal, voucher_id: int) -> ListedVoucher:
    """Undo a voucher that was entered by mistake, with a second person's PIN."""
    voucher = services.reverse_voucher(
        actor=request.actor, approver=request.approver, voucher_id=voucher_id, reason=body.reason
    )
    return listed_voucher(voucher.id)
