"""These services export the whole set-up to one file, and import it from one."""

from typing import Any

from pydantic_core import to_json

from core.commands import command, note
from core.database.reading import consistent_read
from core.errors import Refusal, TooLarge
from core.money import dollars
from core.questions import ask
from core.words import counted, listed
from hall.details.selectors.hall import hall_if_set_up
from hall.setup_review import as_one_edit
from hall.staff.models import Staff
from planning.rules.changes import RETIRING, changes_today, newly_retired
from planning.rules.unlikely import unlikely_amounts
from planning.selectors.mistakes import mistakes_since, saved_mistakes
from planning.selectors.setup_warnings import setup_warnings
from planning.selectors.snapshot import setup_snapshot
from planning.setup_file.changes import inventory, removed_and_replaced
from planning.setup_file.contents import FORMAT, MAX_BYTES, MAX_MEGABYTES, SECTIONS, VERSION
from planning.setup_file.reader import read_setup, refusal
from planning.setup_file.shapes import Imported


def export_setup() -> bytes:
    with consistent_read():
        sections = {section.name: section.dump() for section in SECTIONS}
    content = to_json({"format": FORMAT, "version": VERSION, **sections}, indent=1) + b"\n"
    if len(content) > MAX_BYTES:
        message = f"With its perms, this set-up is over {MAX_MEGABYTES} MB. Move it as a backup."
        raise TooLarge("too_large", message)
    return content


class _DryRunDone(Exception):
    """This exception rolls back a dry run, and holds what the import would have done."""

    def __init__(self, imported: Imported) -> None:
        self.imported = imported


def import_setup(*, actor: Staff | None, content: bytes, dry_run: bool = False) -> Imported:
    read = read_setup(content)
    try:
        return _replace_setup(actor=actor, read=read, dry_run=dry_run)
    except _DryRunDone as rehearsal:
        return rehearsal.imported


@command("setup.imported", urgent=True)
def _replace_setup(*, actor: Staff | None, read: dict[str, Any], dry_run: bool) -> Imported:
    note(hall=read["hall"].name, sections=list(read))
    changes: list[str] = []
    if hall_if_set_up():
        changes = _load_over_own(actor, read)
    else:
        _load(actor, read)
    counts = [
        each.counted(len(read[each.name])) for each in SECTIONS if each.key and read.get(each.name)
    ]
    imported = Imported(
        hall=read["hall"].name,
        summary=listed(["the house rules", *counts]),
        changes=changes,
        to_do=[each.message for each in setup_warnings()],
    )
    if dry_run:
        raise _DryRunDone(imported)
    return imported


def _load_over_own(actor: Staff | None, read: dict[str, Any]) -> list[str]:
    """Load a file over the hall's own set-up, ask to confirm the changes, and return them."""
    before, held, mistakes = setup_snapshot(), inventory(), saved_mistakes()
    _load(actor, read)
    after = setup_snapshot()
    unlikely = unlikely_amounts(before, after) if before.price_lists else []
    changes = [
        *changes_today(before, after),
        *(
            f"{'No session will open on' if each.stops_play else 'Mend'} {each.words}"
            for each in mistakes_since(mistakes)
        ),
        *(f"Check this. {line}" for line in unlikely),
        *removed_and_replaced(held, inventory()),
    ]
    message = "This file replaces your set-up. Download yours first if you may want it back."
    if retired := newly_retired(before, after):
        pots = counted(len(retired), "pot")
        money = dollars(sum(pot.held_cents for pot in retired))
        message = f"This file retires {pots} holding {money}, and replaces your set-up."
        message += f" {RETIRING}"
    if changes:
        ask(message, lines=changes, yes="Import the file")
    return changes


def _load(actor: Staff | None, read: dict[str, Any]) -> None:
    held = [section for section in SECTIONS if section.name in read]
    with as_one_edit():
        for section, step in [*((s, s.load) for s in held), *((s, s.tidy) for s in held)]:
            try:
                if step:
                    step(actor, read[section.name])
            except Refusal as error:
                if error.code == "confirmation_needed":
                    raise
                raise refusal(f"In {section.title}: {error.message}") from error
