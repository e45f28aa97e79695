"""Refusals: a stable code for programs, and a message in hall words for people."""

from collections.abc import Iterable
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


def find(rows: QuerySet[M], what: str, **lookup: Any) -> M:
    """The one row that matches, or a refusal that names `what` was looked for."""
    return found(rows.filter(**lookup)[:1], what)


def found(rows: Iterable[M], what: str) -> M:
    for row in rows:
        return row
    raise NotFound("not_found", f"There is no {what}.")
