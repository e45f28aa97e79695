"""This service imports a list, whole or not at all. A preview does the same, and undoes it."""

from collections import Counter

from core.commands import command, note
from core.errors import BadInput
from core.questions import ask, gathering
from core.sheets.dates import DateOrder
from core.sheets.files import SheetError
from core.sheets.reader import DateOrderNeeded, ReadList, read_list
from hall.details.selectors.hall import the_hall
from hall.staff.models import Staff
from planning.lists.kinds.base import ListKind
from planning.lists.shapes import ListPreview

MOST_CAUTIONS = 40


class _Previewed(Exception):
    """This carries a preview out of its command, which is thereby rolled back."""

    def __init__(self, preview: ListPreview) -> None:
        self.preview = preview


def import_list(
    *,
    actor: Staff | None,
    kind: ListKind,
    content: bytes,
    date_order: DateOrder | None = None,
    dry_run: bool = False,
) -> ListPreview:
    try:
        read = read_list(content, kind.layout(), today=the_hall().today(), date_order=date_order)
        return _save(actor=actor, kind=kind, read=read, dry_run=dry_run)
    except _Previewed as rehearsal:
        return rehearsal.preview
    except DateOrderNeeded as doubt:
        raise BadInput(
            "date_order_needed", str(doubt), line=doubt.line, choices=doubt.choices
        ) from doubt
    except SheetError as fault:
        raise BadInput("bad_list", str(fault), line=fault.line) from fault


@command("list.imported")
def _save(*, actor: Staff | None, kind: ListKind, read: ReadList, dry_run: bool) -> ListPreview:
    with gathering() as said:
        rows = kind.save(actor, read.records)
    cautions = list(dict.fromkeys(said))
    if more := cautions[MOST_CAUTIONS:]:
        cautions[MOST_CAUTIONS:] = [f"There are {len(more):,} more like these."]
    tally = Counter(row.outcome for row in rows)
    outcomes = ", ".join(f"{count} {outcome}" for outcome, count in tally.items())
    preview = ListPreview(
        rows_read=len(rows),
        new=tally["new"],
        changed=tally["changed"],
        unchanged=tally["unchanged"],
        skipped=tally["skipped"],
        summary=f"{len(rows)} row{'s' * (len(rows) != 1)} read: {outcomes}.",
        headings=list(kind.shown),
        rows=rows,
        passed_over=read.passed_over,
        cautions=cautions,
    )
    if dry_run:
        raise _Previewed(preview)
    if cautions:
        ask("Check these before you import the list.", lines=cautions, yes="Import the list")
    note(kind=kind.key, count=len(rows), new=preview.new, changed=preview.changed)
    return preview
