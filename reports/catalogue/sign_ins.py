"""This report lists sign-ins, wrong tries and lockouts."""

from collections import Counter, defaultdict

from core.audit.models import AuditEntry
from hall.details.selectors.past_names import past_staff_names
from hall.staff.models import Staff
from reports.framework import (
    Cell,
    ReportRequest,
    Result,
    Table,
    count,
    moment,
    report,
    serial,
    stats_of,
    text,
)
from reports.selectors.links import entry_link
from reports.selectors.names import PERSON

EVENTS = {
    "staff.signed_in": "Signed in",
    "staff.signed_out": "Signed out",
    "staff.wrong_try": "Wrong try",
    "staff.unlocked": "Unlocked",
    "staff.recovered": "Recovered at the server",
}
COUNTED = [
    count("sign_ins", "Sign-ins"),
    count("wrong_tries", "Wrong tries"),
    count("lockouts", "Lockouts"),
]


def _counts(entry: AuditEntry) -> list[str]:
    """Return the keys of the columns that count this entry."""
    wrong = entry.action == "staff.wrong_try"
    holds = (entry.action == "staff.signed_in", wrong, wrong and entry.facts.get("locked"))
    return [column.key for column, yes in zip(COUNTED, holds, strict=True) if yes]


@report(
    "sign-ins",
    "Sign-ins",
    "Who signed in and where, with wrong passwords, wrong PINs and lockouts.",
    group="Audit",
    place=6,
    icon="key",
    filters=[PERSON],
)
def sign_ins(request: ReportRequest) -> Result:
    staff = {each.id: each for each in Staff.objects.all()}
    names = past_staff_names()
    by_username = {each.username: each for each in staff.values()}
    entries = AuditEntry.objects.filter(action__in=EVENTS, at__range=request.moments)
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    rows: list[list[Cell]] = []
    for entry in entries.order_by("-number"):
        facts, actor = entry.facts, staff.get(entry.actor_id or 0)
        who = by_username.get(facts["username"]) if "username" in facts else actor
        if request["staff_id"] not in ("", str(who and who.id)):
            continue
        name = names.at_entry(who.id, entry.number) if who else "An unknown username"
        counts = _counts(entry)
        totals[name].update(counts)
        event = "Wrong try: locked out" if "lockouts" in counts else EVENTS[entry.action]
        event += f" by {names.at_entry(actor.id, entry.number)}" if actor and actor != who else ""
        how = facts.get("by") or facts.get("secret")
        rows.append([entry.at, name, event, how, facts.get("address"), entry_link(entry.number)])
    columns = [
        moment("at", "Time"),
        text("person", "Person"),
        text("event", "Event"),
        text("with", "With"),
        text("address", "Address"),
        serial("audit_entry", "Audit entry"),
    ]
    people = Table(
        "by-person",
        "By person",
        [text("person", "Person"), *COUNTED],
        [[name, *(totals[name][each.key] for each in COUNTED)] for name in sorted(totals)],
    )
    return Result(
        [people, Table("events", "Events", columns, rows)],
        stats=stats_of(COUNTED, people.totals),
        notes=[
            "Wrong PINs include those given for an approval. A username that nobody has is not "
            "kept, because it may be a password typed in the wrong box."
        ],
    )
