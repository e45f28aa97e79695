"""This report lists expenses, other income, and payments of what the hall owed."""

from collections import Counter

from django.db.models import QuerySet

from accounting.expenses.categories import CATEGORIES
from accounting.expenses.models import Voucher
from accounting.expenses.selectors.vouchers import listed_vouchers
from reports.framework import (
    Cell,
    Link,
    ReportRequest,
    Result,
    Stat,
    Table,
    day,
    money,
    report,
    serial,
    text,
)
from reports.selectors.links import opening

Kind = Voucher.Kind


def vouchers_table(these: QuerySet[Voucher]) -> Table:
    rows: list[list[Cell]] = [
        [
            each.business_date,
            Link(each.id, f"/vouchers/{each.id}/print/"),
            each.what,
            each.payee,
            each.reference,
            ", ".join(filter(None, [each.session_name, each.charity])),
            each.source_name,
            f"{each.by}, {each.witness}",
            each.amount_cents if each.out_cents > 0 else None,
            each.amount_cents if each.out_cents < 0 else None,
        ]
        for each in listed_vouchers(these)
    ]
    columns = [
        day("business_date", "Business date"),
        serial("voucher", "No."),
        text("what", "What"),
        text("payee", "To or from"),
        text("reference", "Reference"),
        text("session", "Session"),
        text("source", "Money"),
        text("by", "By"),
        money("out_cents", "Out"),
        money("in_cents", "In"),
    ]
    return Table("vouchers", "Expenses and other vouchers", columns, rows)


@report(
    "expenses",
    "Expenses and other income",
    "Every expense, other income and payment, with its payee, reference and second person.",
    place=4,
    icon="receipt",
)
def expenses(request: ReportRequest) -> Result:
    vouchers = Voucher.objects.filter(business_date__range=request.dates)
    by_account: Counter[str] = Counter()
    by_kind: Counter[str] = Counter()
    for each in vouchers:
        by_account[each.account] -= each.out_cents
        by_kind[each.kind] += each.out_cents
    rows: list[list[Cell]] = [
        [each.name, opening(request, by_account[each.account], each.account)]
        for each in CATEGORIES
        if by_account[each.account]
    ]
    columns = [text("category", "Category"), money("net_cents", "Net")]
    return Result(
        [vouchers_table(vouchers), Table("by-category", "By category", columns, rows)],
        stats=[
            Stat("expenses_cents", "Expenses", by_kind[Kind.EXPENSE], note="With running costs"),
            Stat("other_income_cents", "Other income", -by_kind[Kind.INCOME]),
            Stat("payments_cents", "Debts paid", by_kind[Kind.PAYMENT]),
            Stat("collections_cents", "Debts collected", -by_kind[Kind.COLLECTION]),
        ],
        notes=["The headline figures are after reversals. Paying a debt does not change the net."],
    )
