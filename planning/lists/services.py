"""This service imports a list, whole or not at all.

The file is read and checked before the write lock is taken, so a preview never takes it.
"""

from collections import Counter
from collections.abc import Sequence

from core.commands import command, note
from core.errors import BadInput, Refusal
from core.questions import ask, gathering
from core.sheets.dates import DateOrder
from core.sheets.files import SheetError
from core.sheets.reader import DateOrderNeeded, read_list
from core.words import counted
from hall.details.selectors.hall import the_hall
from hall.staff.models import Staff
from planning.lists.kinds.base import Checked, ListKind
from planning.lists.shapes import ListPreview, PreviewedRow

MOST_CAUTIONS = 40
IMPORT = "Import the list"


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
        state = kind.state()
        with gathering() as said:
            checked = kind.check(actor, read.records)
        preview = _preview(kind, checked.rows, read.passed_over, said)
        if not dry_run:
            _save(actor=actor, kind=kind, state=state, checked=checked, preview=preview, said=said)
        return preview
    except DateOrderNeeded as doubt:
        raise BadInput(
            "date_order_needed", str(doubt), line=doubt.line, choices=doubt.choices
        ) from doubt
    except SheetError as fault:
        raise BadInput("bad_list", str(fault), line=fault.line) from fault


def _preview(
    kind: ListKind, rows: list[PreviewedRow], passed_over: list[str], said: Sequence[str]
) -> ListPreview:
    cautions = list(dict.fromkeys(said))
    if more := cautions[MOST_CAUTIONS:]:
        cautions[MOST_CAUTIONS:] = [f"There are {len(more):,} more like these."]
    tally = Counter(row.outcome for row in rows)
    outcomes = ", ".join(f"{count} {outcome}" for outcome, count in tally.items())
    return ListPreview(
        rows_read=len(rows),
        new=tally["new"],
        changed=tally["changed"],
        unchanged=tally["unchanged"],
        skipped=tally["skipped"],
        summary=f"{counted(len(rows), 'row')} read: {outcomes}.",
        headings=list(kind.shown),
        figures=list(kind.figures),
        rows=rows,
        passed_over=passed_over,
        cautions=cautions,
    )


@command("list.imported")
def _save(
    *,
    actor: Staff | None,
    kind: ListKind,
    state: object,
    checked: Checked,
    preview: ListPreview,
    said: Sequence[str],
) -> None:
    if kind.state() != state:
        message = "Someone changed this list while the file was read. Import it again."
        raise Refusal("changed_meanwhile", message)
    if preview.cautions:
        ask("Check these before you import the list.", lines=preview.cautions, yes=IMPORT)
    with gathering() as found:
        checked.save()
    # A few questions, such as whose tokens end, arise only as the rows are saved.
    if more := [each for each in dict.fromkeys(found) if each not in said]:
        ask("Check these too.", lines=more, yes=IMPORT)
        preview.cautions.extend(more)
    note(kind=kind.key, count=preview.rows_read, new=preview.new, changed=preview.changed)
