"""These selectors put vouchers into words."""

from django.db.models import QuerySet

from accounting.expenses.categories import NAMES_BY_ACCOUNT
from accounting.expenses.models import Voucher
from accounting.expenses.selectors.debts import RUNNING
from accounting.expenses.shapes import ListedVoucher
from core.errors import found
from hall.details.selectors.past_names import past_staff_names
from ledger.accounts import kind_of
from sessions.models import BingoSession, Duty


def vouchers_of(session: BingoSession) -> QuerySet[Voucher]:
    """Return a session's vouchers as far as its close."""
    these, closed = Voucher.objects.filter(session=session), session.closing_entry_number
    return these.filter(entry_number__lte=closed) if closed else these


def _what(voucher: Voucher) -> str:
    if voucher.month:
        words = f"{voucher.get_kind_display()} for {voucher.month:%B %Y}"
    elif kind_of(voucher.account) == "link":
        words = "Settling with a linked hall"
    else:
        words = (NAMES_BY_ACCOUNT | RUNNING)[voucher.account]
    return f"Reversal of no. {voucher.reverses_id}: {words}" if voucher.reverses_id else words


def listed_vouchers(these: QuerySet[Voucher]) -> list[ListedVoucher]:
    """Describe these vouchers, with the names that people had then, in a few queries."""
    people = past_staff_names()
    duties = Duty.objects.filter(business_date__in=these.values("session__business_date"))
    charities = {(duty.session_type_id, duty.business_date): duty.name for duty in duties}
    undone = dict(Voucher.objects.filter(reverses__in=these).values_list("reverses_id", "id"))

    def listed(each: Voucher) -> ListedVoucher:
        session, source = each.session, each.get_source_display()
        if each.drawer:
            source = f"{people.at_entry(each.drawer.staff_id, each.entry_number)}'s drawer"
        charity = charities.get((session.session_type_id, session.business_date)) if session else ""
        return ListedVoucher(
            id=each.id,
            kind=each.kind,
            account=each.account,
            what=_what(each),
            amount_cents=each.amount_cents,
            out_cents=each.out_cents,
            source=each.source,
            source_name=source,
            drawer_id=each.drawer_id,
            session_id=each.session_id,
            session_name=str(session or ""),
            charity=charity or "",
            month=each.month,
            payee=each.payee,
            reference=each.reference,
            remark=each.remark,
            business_date=each.business_date,
            at=each.at,
            by=people.at_entry(each.actor_id, each.entry_number),
            witness=people.at_entry(each.witness_id, each.entry_number),
            reverses=each.reverses_id,
            reversed_by=undone.get(each.id),
        )

    return [listed(each) for each in these.select_related("session", "drawer")]


def listed_voucher(number: int) -> ListedVoucher:
    these = Voucher.objects.filter(id=number)
    found(these, "such voucher")
    return listed_vouchers(these)[0]
