"""These reports search the audit trail, and check that nobody has altered it."""

from django.db.models import Max, Min

from core.audit.inspections import chain_faults
from core.audit.models import AuditEntry
from core.inspection import find_faults
from hall.details.selectors.hall import audit_head
from hall.details.selectors.past_names import past_staff_names
from reports.framework import (
    Cell,
    Filter,
    Link,
    ReportRequest,
    Result,
    Stat,
    Table,
    moment,
    report,
    serial,
    text,
)
from reports.rules.entry_words import action_words
from reports.selectors.links import entry_link
from reports.selectors.names import PERSON, SESSION, SESSION_TYPE
from reports.selectors.trail import actions, entries_asked, replay_address, wordings
from sessions.models import BingoSession


def _what(entry: AuditEntry) -> Cell:
    words, address = action_words(entry.action), replay_address(entry)
    return Link(words, address) if address else words


@report(
    "audit-trail",
    "Audit trail",
    "Everything that was done, by whom and when. Search it by person, action, session or words.",
    group="Audit",
    place=2,
    icon="search",
    filters=[
        PERSON,
        Filter("action", "Action", actions),
        SESSION_TYPE,
        SESSION,
        Filter("text", "Words"),
    ],
    heavy=True,
)
def audit_trail(request: ReportRequest) -> Result:
    names = past_staff_names()
    entries, row_count = request.fetch(
        "entries", "Entries", entries_asked(request, names.all_ever())
    )
    held = BingoSession.objects.filter(id__in={each.session_id or 0 for each in entries})
    sessions = {
        each.id: request.link(str(each), "audit-trail", session_id=each.id) for each in held
    }
    rows: list[list[Cell]] = [
        [
            entry_link(each.number),
            each.at,
            names.at_entry(each.actor_id, each.number) or "The system",
            _what(each),
            sessions.get(each.session_id),
            wording.sentence(each.facts),
        ]
        for each, wording in zip(entries, wordings(entries, request.zone), strict=True)
    ]
    columns = [
        serial("audit_entry", "Audit entry"),
        moment("at", "Time"),
        text("person", "Person"),
        text("action", "Action"),
        text("session", "Session"),
        text("details", "Details"),
    ]
    note = f"{row_count:,} found, the latest first. Choose a session to see all of its entries."
    empty = "No entry matches. Try more dates, or fewer words."
    return Result(
        [Table("entries", "Entries", columns, rows, note=note, empty=empty, row_count=row_count)]
    )


def _printed_head(printed: str) -> Stat:
    """Say whether a hash typed from an old printout is still in the chain."""
    start = "".join(printed.split()).lower()
    if len(start) < 12:
        return Stat(
            "printed_head",
            "Printed head",
            "Too short",
            "text",
            "Type 12 characters or more",
            "warn",
        )
    if entry := AuditEntry.objects.filter(hash__startswith=start).first():
        return Stat(
            "printed_head", "Printed head", "Found", "text", f"It is entry {entry.number}", "good"
        )
    return Stat(
        "printed_head",
        "Printed head",
        "Not found",
        "text",
        "Mistyped, or the trail was rewritten",
        "bad",
    )


@report(
    "audit-check",
    "Check the chain",
    "Whether any entry of the audit trail has been altered or removed. Play goes on meanwhile.",
    group="Audit",
    place=3,
    icon="shield",
    filters=[
        Filter("extent", "Check", lambda: {"all": "All dates, and the books"}, blank="These dates"),
        Filter("head", "A head from a printed report"),
    ],
    heavy=True,
)
def audit_check(request: ReportRequest) -> Result:
    head = audit_head()
    if request["extent"]:
        first, last, faults = 1, head.number, find_faults()
    else:
        dated = AuditEntry.objects.filter(at__range=request.moments)
        first, last = dated.aggregate(
            a=Min("number", default=1), z=Max("number", default=0)
        ).values()
        # The entry after the last one vouches for it, and shows whether any were cut from the end.
        later = AuditEntry.objects.filter(number__gt=last).aggregate(next=Min("number"))["next"]
        faults = list(chain_faults(first, later)) if last else []
    verdict = Stat("finding", "Finding", "Intact", "text", "Nothing altered or missing", "good")
    if faults:
        verdict = Stat(
            "finding", "Finding", "Faults found", "text", "Keep a backup, and tell the board", "bad"
        )
    elif last < first:
        verdict = Stat("finding", "Finding", "No entries", "text", "Choose other dates")
    stats = [verdict, Stat("entries_checked", "Entries checked", last - first + 1, "count")]
    return Result(
        [
            Table(
                "faults",
                "Faults",
                [text("fault", "Fault")],
                [[each] for each in faults],
                empty="None was found.",
            )
        ],
        stats=[*stats, _printed_head(request["head"])] if request["head"] else stats,
        notes=[
            f"The chain's head is entry {head.number}: {head.hash}",
            "Someone who could rewrite the whole database could also remake the chain. A head "
            "from an earlier closing summary shows that up: it would no longer be found.",
        ],
    )
