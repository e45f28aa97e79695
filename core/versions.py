"""This module keeps the second of two people who edit one thing from overwriting the first."""

import hashlib
import json
from typing import Annotated

from pydantic import Field
from pydantic_core import to_jsonable_python

from core.errors import Refusal

QuotedVersion = Annotated[
    Annotated[str, Field(max_length=64)] | None,
    Field(description="As it was read. If given and no longer current, nothing is saved."),
]


def version_of(*facts: object) -> str:
    """Return a hash of the facts, so that the version changes whatever made the change."""
    text = json.dumps(to_jsonable_python(facts), sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def require_unchanged(quoted: str | None, current: str, what: str) -> None:
    if quoted not in (None, current):
        message = f"Someone changed {what} after you opened it, so yours was not saved."
        raise Refusal("changed_meanwhile", message, version=current)
