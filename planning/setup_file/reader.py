"""This module reads and checks a set-up file. It does not touch the database."""

import json
import re
from collections import Counter
from typing import Any

from pydantic import TypeAdapter, ValidationError

from core.errors import BadInput, Refusal, TooLarge
from core.shapes import bad_input
from planning.setup_file.contents import FORMAT, MAX_BYTES, MAX_MEGABYTES, SECTIONS, VERSION
from planning.setup_file.section import Section

NOT_OURS = "This is not a set-up file. Choose one that Bingo Hall exported."


def refusal(cause: str) -> Refusal:
    message = f"{cause} Nothing was imported."
    return BadInput("bad_setup_file", message, fields={"file": message})


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise refusal(f"The file gives “{name[:60]}” twice in one place.")
    return found


def _document(content: bytes) -> dict[str, Any]:
    if len(content) > MAX_BYTES:
        message = f"A set-up file is at most {MAX_MEGABYTES} MB."
        raise TooLarge("too_large", message, fields={"file": message})
    if content.startswith(b"PK"):
        raise refusal("This is a zip file, such as a backup. Restore a backup from Backups.")
    try:
        document = json.loads(content, object_pairs_hook=_no_repeats)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = (
            f"The file has a damaged letter on line {line}, or was not saved as UTF-8. "
            "Export it again, or mend that line and save it as UTF-8."
        )
        raise refusal(
            cause if FORMAT.encode() in content.replace(b"\0", b"") else NOT_OURS
        ) from error
    except json.JSONDecodeError as error:
        where = f"The file is damaged or cut short at line {error.lineno}, column {error.colno}."
        raise refusal(where if FORMAT in error.doc else NOT_OURS) from error
    except (ValueError, RecursionError) as error:
        raise refusal(NOT_OURS) from error
    if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
        raise refusal(NOT_OURS)
    version = document.pop("version", None)
    if type(version) is not int or version < 1:
        raise refusal("The file's “version” must be a whole number, such as 1.")
    if version > VERSION:
        raise refusal(
            f"The file is version {version}, from a newer Bingo Hall. This one reads up to "
            f"version {VERSION}: upgrade it first."
        )
    return document


def _in_words(step: str) -> str:
    """Word one step of the way to a value in the file."""
    if step.isdecimal():
        return f"no. {int(step) + 1}"
    return re.sub(r"[_-]", " ", step.removesuffix("_cents").removesuffix("_bp"))[:60]


def _read_section(section: Section, given: Any) -> Any:
    try:
        # Validation is strict, so that neither "8.00" nor true is ever taken for so many cents.
        value = TypeAdapter(section.shape).validate_json(
            json.dumps(given), strict=True, context={"strict": True}
        )
    except ValidationError as error:
        path, complaint = next(iter(bad_input(error).fields.items()))
        steps = [_in_words(step) for step in path.split(".") if step]
        raise refusal(f"In {', '.join([section.title, *steps])}: {complaint}") from error
    for key, count in Counter(map(section.key, value)).items() if section.key else ():
        if count > 1:
            raise refusal(f"In {section.title}: “{key}” is there twice.")
    return value


def read_setup(content: bytes) -> dict[str, Any]:
    """Return each section that the file holds, checked and keyed by name."""
    document = _document(content)
    if unknown := document.keys() - {section.name for section in SECTIONS}:
        name = min(unknown)
        raise refusal(f"The file has a section “{name[:60]}”, which this Bingo Hall does not know.")
    for section in SECTIONS:
        if section.name not in document and not section.optional:
            raise refusal(f"The file lacks its section “{section.title}”.")
    return {
        section.name: _read_section(section, document[section.name])
        for section in SECTIONS
        if section.name in document
    }
