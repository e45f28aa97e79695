"""These routes match the lines of the bank's statements to the books."""

from accounting.bank import services
from accounting.bank.selectors.matches import reconciliation
from accounting.bank.shapes import (
    BankChange,
    BankLineIds,
    BankLineVoucher,
    BankQuery,
    NewBankMatch,
    Reconciliation,
)
from accounting.expenses.selectors.vouchers import listed_voucher
from accounting.expenses.shapes import ListedVoucher
from core.database.reading import consistent_read
from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import MANAGER, OVERSEERS


@api.get("bank/", *OVERSEERS)
def get_reconciliation(request: ApiRequest, query: BankQuery) -> Reconciliation:
    """What is left over at the bank and in the books, and a month's matches."""
    with consistent_read():
        return reconciliation(query.month)


@api.post("bank/matching/", MANAGER)
def match_bank_lines(request: ApiRequest) -> BankChange:
    """Match what fits by amount, cheque number and date, as an import does."""
    return BankChange(count=services.match_what_fits(actor=request.actor))


@api.post("bank/matches/", MANAGER, status=201)
def add_bank_match(request: ApiRequest, body: NewBankMatch) -> BankChange:
    """Match lines to entries of the same sum, or set one side's aside with a reason."""
    return BankChange(count=services.match_by_hand(actor=request.actor, asked=body))


@api.delete("bank/matches/<int:match_id>/", MANAGER)
def undo_bank_match(request: ApiRequest, match_id: int) -> None:
    """Undo a match, so that its lines and entries are left over again."""
    services.undo_match(actor=request.actor, match_id=match_id)


@api.post("bank/lines/remove/", MANAGER)
def remove_bank_lines(request: ApiRequest, body: BankLineIds) -> BankChange:
    """Remove unmatched lines that were imported by mistake."""
    return BankChange(count=services.remove_lines(actor=request.actor, line_ids=body.line_ids))


@api.post("bank/lines/<int:line_id>/voucher/", MANAGER, status=201)
def enter_bank_line(request: ApiRequest, body: BankLineVoucher, line_id: int) -> ListedVoucher:
    """Enter a line as an expense or as other income, with a second person's PIN."""
    number = services.enter_line(
        actor=request.actor, approver=request.approver, line_id=line_id, asked=body
    )
    return listed_voucher(number)
