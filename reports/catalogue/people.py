from collections import Counter, defaultdict
from datetime import date

from django.db.models import Count, Q, Sum

from hall.models import AuditEntry
from ledger import accounts
from ledger.selectors import balances_in, of_kind
from reports.framework import (
    Ask,
    Cell,
    Chart,
    Link,
    Result,
    Stat,
    Table,
    count,
    day,
    moment,
    money,
    report,
    serial,
    text,
)
from reports.selectors.accounts import ENTERED_BY
from reports.selectors.approvals import IS_OVERRIDE, Approval, approvals_in
from reports.selectors.books import sessions_asked, transfers_asked
from reports.selectors.links import opening
from reports.selectors.names import PERSON, SESSION_TYPE, staff_names
from sales.selectors.drawers import OVER_SHORT
from sessions.models import BingoSession

UNDOINGS = {"void": "voided", "floor_void": "voided", "refund": "refunded"}
Figures = defaultdict[int | None, Counter[str]]


def _add_undoings(ask: Ask, figures: Figures) -> None:
    undone = transfers_asked(ask).filter(kind__in=list(UNDOINGS), debit__startswith="sales:")
    sums = undone.annotate(by=ENTERED_BY).values_list("by", "kind")
    for person, kind, times, cents in sums.annotate(
        Count("ref", distinct=True), Sum("amount_cents")
    ):
        figures[person].update({f"{UNDOINGS[kind]} times": times, UNDOINGS[kind]: -cents})


def _variances(ask: Ask, figures: Figures, names: dict[int, str]) -> Table:
    """Only a counted drawer has one, so nothing here tells what a till should hold."""
    transfers = transfers_asked(ask).filter(kind=OVER_SHORT)
    for code, cents in of_kind(balances_in(transfers), "over_short").items():
        figures[int(code)]["over"] = -cents
    overs: Counter[tuple[date, int | None, int]] = Counter()
    fields = ("business_date", "session_id", "debit", "credit", "amount_cents")
    for on, session_id, debit, credit, cents in transfers.order_by("id").values_list(*fields):
        over = accounts.kind_of(credit) == "over_short"
        overs[on, session_id, int((credit if over else debit).partition(":")[2])] += (
            cents if over else -cents
        )
    sessions = BingoSession.objects.filter(id__in={0} | {key or 0 for _, key, _ in overs})
    session_names = dict(sessions.values_list("id", "name"))
    rows: list[list[Cell]] = []
    for (on, key, person), cents in overs.items():
        if cents and ask["person"] in ("", str(person)):
            figures[person]["short times"] += cents < 0
            where = Link(session_names[key], f"/tonight/{key}/summary/") if key else "The safe"
            rows.append([on, where, names[person], cents])
    columns = [day("Business date"), text("Session"), text("Person"), money("Over or short")]
    return Table("Counts that were out", columns, rows, empty="Every count was exact.")


def _overrides(ask: Ask) -> list[Approval]:
    when = Q(session_id__in=sessions_asked(ask).filter(business_date__range=ask.dates).values("id"))
    if not ask["session_type"]:
        when |= Q(session_id=None, at__range=ask.moments)
    return approvals_in(AuditEntry.objects.filter(IS_OVERRIDE, when).order_by("number"))


def _row(ask: Ask, person: int | None, name: str, own: Counter[str]) -> list[Cell]:
    def undone(step: str) -> list[Cell]:
        cents = opening(ask, own[step], "sales", step=step, person=person)
        return [own[f"{step} times"], cents if person else own[step]]

    over = opening(ask, own["over"], accounts.over_short(person)) if person else 0
    tail = [own["overrides"], own["approved"]]
    return [name, over, own["short times"], *undone("voided"), *undone("refunded"), *tail]


def _linked_totals(ask: Ask, table: Table) -> dict[str, Cell]:
    person = ask["person"]
    over = accounts.over_short(int(person)) if person else "over_short"
    undone = {
        label: opening(ask, table.total(label), "sales", step=label.lower(), person=person)
        for label in ("Voided", "Refunded")
    }
    return {**undone, "Over or short": opening(ask, table.total("Over or short"), over)}


@report(
    "people",
    "Over, short, voids and overrides",
    "By person: cash that did not count true, sales undone, and rules set aside.",
    group="Controls",
    place=1,
    icon="user",
    filters=[SESSION_TYPE, PERSON],
)
def people(ask: Ask) -> Result:
    figures: Figures = defaultdict(Counter)
    names, overrides = staff_names(), _overrides(ask)
    _add_undoings(ask, figures)
    variances = _variances(ask, figures, names)
    for each in overrides:
        figures[each.actor_id]["overrides"] += 1
        figures[each.approver_id]["approved"] += bool(each.approver_id)
    rows = [
        _row(ask, person, name, figures[person])
        for person, name in [*names.items(), (None, "No member of staff")]
        if any(figures[person].values()) and ask["person"] in ("", str(person))
    ]
    columns = [text("Person"), money("Over or short"), count("Times short"), count("Voids")]
    columns += [money("Voided"), count("Refunds"), money("Refunded"), count("Overrides")]
    table = Table("By person", [*columns, count("Approved for others")], rows)
    table.totals = {**table.totals, **_linked_totals(ask, table)}
    listed: list[list[Cell]] = [
        [each.at, each.what, each.actor, each.approver, each.entry]
        for each in overrides
        if ask["person"] in ("", str(each.actor_id), str(each.approver_id))
    ]
    columns = [moment("Time"), text("What"), text("By"), text("Approved by"), serial("Audit entry")]
    chart = {"Over or short": table.values("Over or short")}
    return Result(
        [table, variances, Table("Overrides", columns, listed)],
        stats=[
            *(
                Stat(label, table.totals[label])
                for label in ("Over or short", "Voided", "Refunded")
            ),
            Stat("Overrides", table.total("Overrides"), "count"),
        ],
        charts=[Chart("Cash over or short", table.values("Person"), chart, "ranked")],
        notes=[
            "Below zero is short. A void or refund is counted against whoever entered it.",
            "An override is anything out of the ordinary that took a manager's authority or a "
            "second person's PIN. Floats, drops and signing for a session are not counted.",
        ],
    )
