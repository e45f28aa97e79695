"""This report counts each person's cash differences, voids, refunds and overrides."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date

from django.db.models import Count, F, OuterRef, Q, Sum

from core.audit.models import AuditEntry
from hall.details.selectors.past_names import past_staff_names
from ledger import accounts
from ledger.selectors import balances_in, of_kind
from reports.framework import (
    WHEN,
    Cell,
    Chart,
    Link,
    ReportRequest,
    Result,
    Stat,
    Table,
    count,
    moment,
    money,
    report,
    serial,
    text,
)
from reports.framework.results import value_of
from reports.selectors.accounts import ENTERED_BY
from reports.selectors.approvals import IS_OVERRIDE, Approval, approvals_in
from reports.selectors.books import (
    NO_SESSION,
    UNFINISHED_TURBO,
    sessions_asked,
    sessions_held,
    transfers_asked,
)
from reports.selectors.links import entry_link, opening, session_link
from reports.selectors.names import PERSON, SESSION_TYPE, staff_names
from sales.cash.selectors.drawers import OVER_SHORT
from sessions.models import BingoSession

BY_STAFF = "refunded_by_staff"
UNDOINGS = {"void": "voided", "floor_void": "voided", "refund": BY_STAFF, "turbo_refund": BY_STAFF}
Figures = defaultdict[int | None, Counter[str]]


def _add_undoings(request: ReportRequest, figures: Figures) -> None:
    """Add each person's voids and refunds to `figures`."""
    undone = transfers_asked(request).filter(kind__in=list(UNDOINGS), debit__startswith="sales:")
    sums = undone.exclude(UNFINISHED_TURBO).annotate(by=ENTERED_BY).values_list("by", "kind")
    for person, kind, times, cents in sums.annotate(
        Count("entry_number", distinct=True), Sum("amount_cents")
    ):
        figures[person].update({f"{UNDOINGS[kind]} times": times, UNDOINGS[kind]: -cents})


def _variances(request: ReportRequest, figures: Figures) -> Table:
    """List the counts that were over or short, and add them to `figures`.

    Only a counted drawer is listed, so nothing here tells a cashier what their till should hold.
    """
    transfers = transfers_asked(request).filter(kind=OVER_SHORT)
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
    closes, people = dict(sessions.values_list("id", "closing_entry_number")), past_staff_names()
    rows: list[list[Cell]] = []
    for (on, key, person), cents in overs.items():
        if cents and request["staff_id"] in ("", str(person)):
            figures[person]["short times"] += cents < 0
            where = session_link(key, session_names[key]) if key else "The safe"
            then = {"first": on, "last": on, "session_id": key or NO_SESSION}
            over_cents = opening(request, cents, accounts.over_short(person), **then)
            ended = replace(request, last=on).moments[1]
            name = people.at_entry(person, closes[key]) if key else people.before(person, ended)
            rows.append([on, where, name, over_cents])
    columns = [
        *WHEN,
        text("person", "Person"),
        money("over_or_short_cents", "Over or short"),
    ]
    return Table(
        "counts-that-were-out",
        "Counts that were out",
        columns,
        rows,
        empty="Every count was exact.",
    )


def _overrides(request: ReportRequest) -> list[Approval]:
    """Return the overrides in these dates.

    One made after its session closed falls on the day that it was made, as its money does.
    """
    own = BingoSession.objects.filter(id=OuterRef("session_id"))
    entries = AuditEntry.objects.filter(IS_OVERRIDE).alias(close=own.values("closing_entry_number"))
    in_play = Q(close=None) | Q(number__lte=F("close"))
    own_day = Q(session_id=None) | Q(number__gt=F("close"))
    if request["session_type"]:
        own_day &= Q(session_id__in=sessions_asked(request).values("id"))
    held = Q(session_id__in=sessions_held(request).values("id"))
    found = entries.filter((held & in_play) | (own_day & Q(at__range=request.moments)))
    return approvals_in(found.order_by("number"))


def _row(request: ReportRequest, person: int | None, name: str, own: Counter[str]) -> list[Cell]:
    def undone(step: str) -> list[Cell]:
        cents = opening(request, own[step], "sales", event=step, staff_id=person)
        return [own[f"{step} times"], cents if person else own[step]]

    over = opening(request, own["over"], accounts.over_short(person)) if person else 0
    listed = request.link(None, "people", staff_id=person, **request.only("session_type")).url
    tail = [Link(own[each], f"{listed}#overrides") for each in ("overrides", "approved")]
    return [name, over, own["short times"], *undone("voided"), *undone(BY_STAFF), *tail]


def _turbo_row(request: ReportRequest) -> list[list[Cell]]:
    refunds = transfers_asked(request).filter(UNFINISHED_TURBO)
    sums = refunds.aggregate(games=Count("ref", distinct=True), cents=Sum("amount_cents"))
    if request["staff_id"] or not sums["games"]:
        return []
    refunded = opening(request, -sums["cents"], "sales", event="unfinished_turbo")
    return [["Unfinished Turbo games", 0, 0, 0, 0, sums["games"], refunded, 0, 0]]


def _linked_totals(request: ReportRequest, table: Table) -> dict[str, Cell]:
    person = request["staff_id"]
    over = accounts.over_short(int(person)) if person else "over_short"
    events = {"voided_cents": "voided", "refunded_cents": BY_STAFF if person else "refunded"}
    undone = {
        key: opening(request, table.total(key), "sales", event=event, staff_id=person)
        for key, event in events.items()
    }
    return {
        **undone,
        "over_or_short_cents": opening(request, table.total("over_or_short_cents"), over),
    }


@report(
    "people",
    "Over, short, voids and overrides",
    "By person: cash that did not count true, sales undone, and rules set aside.",
    group="Controls",
    place=1,
    icon="user",
    filters=[SESSION_TYPE, PERSON],
)
def people(request: ReportRequest) -> Result:
    figures: Figures = defaultdict(Counter)
    names, overrides = staff_names(request), _overrides(request)
    _add_undoings(request, figures)
    variances = _variances(request, figures)
    for each in overrides:
        figures[each.actor_id]["overrides"] += 1
        figures[each.approver_id]["approved"] += bool(each.approver_id)
    rows = [
        _row(request, person, name, figures[person])
        for person, name in [*names.items(), (None, "The system")]
        if any(figures[person].values()) and request["staff_id"] in ("", str(person))
    ]
    columns = [
        text("person", "Person"),
        money("over_or_short_cents", "Over or short"),
        count("times_short", "Times short"),
        count("voids", "Voids"),
        money("voided_cents", "Voided"),
        count("refunds", "Refunds"),
        money("refunded_cents", "Refunded"),
        count("overrides", "Overrides"),
    ]
    table = Table(
        "by-person",
        "By person",
        [*columns, count("approved_for_others", "Approved for others")],
        rows + _turbo_row(request),
    )
    table = table.with_totals(_linked_totals(request, table))
    variances = variances.with_totals({"over_or_short_cents": table.totals["over_or_short_cents"]})
    listed: list[list[Cell]] = [
        [each.at, each.what, each.actor, each.approver, entry_link(each.entry)]
        for each in overrides
        if request["staff_id"] in ("", str(each.actor_id), str(each.approver_id))
    ]
    columns = [
        moment("at", "Time"),
        text("what", "What"),
        text("by", "By"),
        text("approved_by", "Approved by"),
        serial("audit_entry", "Audit entry"),
    ]
    out = [(row[0], value_of(row[1])) for row in rows if value_of(row[1])]
    chart = {"Over or short": [cents for _, cents in out]}
    return Result(
        [table, variances, Table("overrides", "Overrides", columns, listed)],
        stats=[
            Stat("over_or_short_cents", "Over or short", table.totals["over_or_short_cents"]),
            Stat("voided_cents", "Voided", table.totals["voided_cents"]),
            Stat("refunded_cents", "Refunded", table.totals["refunded_cents"]),
            Stat("overrides", "Overrides", table.total("overrides"), "count"),
        ],
        charts=[Chart("Cash over or short", [str(name) for name, _ in out], chart, "ranked")],
        notes=[
            "Below zero is short. A void or refund is counted against whoever entered it.",
            "An override is anything out of the ordinary that took a manager's authority or a "
            "second person's PIN. Floats, drops and signing for a session are not counted.",
        ],
    )
