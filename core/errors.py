"""These refusals each carry a stable code for programs, and a message in hall words for people."""

from collections.abc import Iterable
from functools import partial
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)


class Refusal(Exception):
    """The hall's rules, or its present state, do not allow this. Nothing was written."""

    status = 409

    def __init__(
        self,
        code: str,
        message: str,
        *,
        fields: dict[str, str] | None = None,
        logged: bool = False,
        **details: Any,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.fields = fields or {}
        self.logged = logged
        self.details = details

    def __reduce__(self) -> tuple[Any, ...]:
        """Tell pickle how to make it again, so that a child process can send one back."""
        make = partial(type(self), fields=self.fields, logged=self.logged, **self.details)
        return make, (self.code, self.message)


class BadInput(Refusal):
    status = 400

    @classmethod
    def at(cls, field: str, message: str) -> "BadInput":
        return cls("bad_input", message, fields={field: message})


class NotAllowed(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class TooLarge(Refusal):
    status = 413


class TooFast(Refusal):
    status = 429


class BadInstallation(Refusal):
    """The hall's folder or files are wrong. The doctor shows the cause and its mend apart."""

    def __init__(self, code: str, cause: str, mend: str) -> None:
        super().__init__(code, f"{cause} {mend}")
        self.cause = cause
        self.mend = mend

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.code, self.cause, self.mend)


def find(rows: QuerySet[M], what: str, **lookup: Any) -> M:
    """Return the first row that matches, or refuse with "There is no" and `what`."""
    return found(rows.filter(**lookup)[:1], what)


def found(rows: Iterable[M], what: str) -> M:
    row = next(iter(rows), None)
    if row is None:
        raise NotFound("not_found", f"There is no {what}.")
    return row
