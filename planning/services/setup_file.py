"""The whole set-up, out to one file and in from one."""

from typing import Any

from pydantic_core import to_json

from hall.database import consistent_read
from hall.errors import Refusal, TooLarge
from hall.models import Staff
from hall.runner import command, note
from hall.words import listed
from planning.selectors.hindrances import hindrances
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


def import_setup(*, actor: Staff | None, content: bytes) -> Imported:
    read = read_setup(content)
    _replace_setup(actor=actor, read=read)
    counts = [
        each.counted(len(read[each.name])) for each in SECTIONS if each.key and read.get(each.name)
    ]
    return Imported(
        hall=read["hall"].name,
        summary=listed(["the house rules", *counts]),
        to_do=[each.message for each in hindrances()],
    )


@command("setup.imported", urgent=True)
def _replace_setup(*, actor: Staff | None, read: dict[str, Any]) -> None:
    note(hall=read["hall"].name, sections=list(read))
    held = [section for section in SECTIONS if section.name in read]
    for section, step in [*((s, s.load) for s in held), *((s, s.tidy) for s in held)]:
        try:
            if step:
                step(actor, read[section.name])
        except Refusal as error:
            raise refusal(f"In {section.title}: {error.message}") from error
