"""This report lists logged refusals and the server's own faults."""

from collections import Counter
from typing import Any

from core.audit.models import AuditEntry
from core.faults import faults_between
from hall.details.selectors.past_names import PastNames, past_staff_names
from reports.framework import Filter, ReportRequest, Result, Stat, Table, moment, report, text
from reports.rules.entry_words import action_words

KINDS = {
    "refusal": "Logged refusal",
    "job": "Failed job",
    "printer": "Printer fault",
    "server": "Server error",
}
# Each kind of fault has a headline figure, with this key and label.
HEADLINES = {
    "refusal": ("logged_refusals", "Logged refusals"),
    "job": ("failed_jobs", "Failed jobs"),
    "printer": ("printer_faults", "Printer faults"),
    "server": ("server_errors", "Server errors"),
}


def _refusal(entry: AuditEntry, names: PastNames) -> tuple[Any, ...]:
    who = names.at_entry(entry.actor_id, entry.number) or "The system"
    tried = f"{who}, {action_words(entry.facts['action']).lower()}, entry {entry.number}"
    return entry.at, "refusal", entry.facts["message"], tried


@report(
    "errors",
    "Errors",
    "Logged refusals, failed jobs, printer faults and server errors.",
    group="Audit",
    place=7,
    icon="warning",
    filters=[Filter("kind", "Kind", lambda: KINDS)],
)
def errors(request: ReportRequest) -> Result:
    refused = AuditEntry.objects.filter(action="refused", at__range=request.moments)
    names = past_staff_names()
    found = [*(_refusal(each, names) for each in refused), *faults_between(*request.moments)]
    counts = Counter(kind for _, kind, *_ in found)
    rows = [
        [at, KINDS.get(kind, kind), *words]
        for at, kind, *words in sorted(found, reverse=True)
        if request["kind"] in ("", kind)
    ]
    columns = [
        moment("at", "Time"),
        text("kind", "Kind"),
        text("what_happened", "What happened"),
        text("details", "Details"),
    ]
    return Result(
        [Table("errors", "Errors", columns, rows, empty="None was recorded in these dates.")],
        stats=[
            Stat(key, label, counts[kind], "count", tone="warn" if counts[kind] else "")
            for kind, (key, label) in HEADLINES.items()
        ],
        notes=["Faults are kept on the server for 400 days. Refusals are in the audit trail."],
    )
