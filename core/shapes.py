"""These base classes and field types make up the API's requests and answers."""

import re
from datetime import date
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, field_validator
from pydantic_core import ErrorDetails

from core.errors import BadInput
from core.money import dollars, rate_words

MAX_CENTS = 1_000_000_00
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")  # All but tabs and line ends.


def _in_living_memory(day: date) -> date:
    if not 1900 <= day.year <= 2200:
        raise ValueError("Check the year.")
    return day


Id = Annotated[int, Field(ge=1, le=2**53)]
Cents = Annotated[int, Field(ge=0, le=MAX_CENTS)]
RateBp = Annotated[int, Field(ge=0, le=10_000)]
Day = Annotated[date, AfterValidator(_in_living_memory)]
Name = Annotated[str, Field(min_length=1, max_length=60, pattern=r"^[^\n\t]*$", examples=["Name"])]
Code = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9-]{0,59}$")]
Reason = Annotated[str, Field(min_length=1, max_length=500)]
Remark = Annotated[str, Field(max_length=500)]


class Input(BaseModel):
    """This is the base of a request's body or query, and of each piece of a hall's set-up."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, str_strip_whitespace=True, str_max_length=5_000
    )

    @field_validator("*")
    @classmethod
    def _only_printable_text(cls, value: Any) -> Any:
        for text in value if isinstance(value, (list, tuple, dict)) else (value,):
            if isinstance(text, str) and _CONTROL.search(text):
                raise ValueError("Take out the invisible control characters.")
        return value


class Answer(BaseModel):
    """This is the base of what the API sends back. `model_validate` fills one from a row."""

    model_config = ConfigDict(
        from_attributes=True, json_schema_serialization_defaults_required=True
    )


class Approval(Input):
    username: Annotated[str, Field(max_length=40)]
    pin: Annotated[str, Field(max_length=20)]


class Approvable(Input):
    """This request may need a second person. The route checks their PIN."""

    approval: Approval | None = None


class Window(Input):
    """This query asks for part of a long list."""

    limit: Annotated[int, Field(ge=1, le=500)] = 100
    offset: Annotated[int, Field(ge=0, le=10**9)] = 0

    @property
    def rows(self) -> slice:
        return slice(self.offset, self.offset + self.limit)


_COMPLAINTS = {
    "missing": "Fill this in.",
    "extra_forbidden": "There is no such field.",
    "string_too_short": "Fill this in.",
    "string_too_long": "Use at most {max_length} characters.",
    "string_pattern_mismatch": "That has characters which cannot be used here.",
    "too_short": "Give at least {min_length}.",
    "too_long": "Give at most {max_length}.",
    "greater_than_equal": "Enter {ge} or more.",
    "greater_than": "Enter more than {gt}.",
    "less_than_equal": "Enter {le} or less.",
    "int_parsing": "Enter a whole number.",
    "int_from_float": "Enter a whole number.",
    "int_type": "Enter a whole number.",
    "literal_error": "Choose {expected}.",
    "enum": "Choose {expected}.",
    "value_error": "{error}",
    "less_than": "Enter less than {lt}.",
    "multiple_of": "Enter a multiple of {multiple_of}.",
    "int_parsing_size": "That number is too long.",
    "bool_parsing": "Choose yes or no.",
    "bool_type": "Choose yes or no.",
    "string_type": "Enter some text.",
    "time_parsing": "Enter a time such as 19:00.",
    "time_type": "Enter a time such as 19:00.",
}


def _complaint(problem: ErrorDetails) -> str:
    if problem["type"] == "json_invalid":
        return "The body is not valid JSON."
    if problem["input"] is None:
        return _COMPLAINTS["missing"]
    if problem["type"].startswith("date_"):
        return "Enter a date such as 2027-03-01."
    if problem["type"].startswith("datetime_"):
        return "Enter a date and a time."
    limits = {name: _limit(name, value, problem) for name, value in problem.get("ctx", {}).items()}
    return _COMPLAINTS.get(problem["type"], "That cannot be read. Check it.").format(**limits)


def _limit(name: str, value: object, problem: ErrorDetails) -> object:
    """Word a limit as the form shows it: in dollars or percent, and a choice without its key."""
    if name == "expected":
        return str(value).replace("'', ", "").replace("'", "").replace("_", " ")
    if name not in ("ge", "gt", "le", "lt", "multiple_of") or not isinstance(value, int):
        return value
    # In a list or a table of amounts, the unit is in the name of the field that holds them.
    fields = [str(step) for step in problem["loc"][-2:]]
    if any(field.endswith("_cents") for field in fields):
        return dollars(value)
    if any(field.endswith("_bp") for field in fields):
        return rate_words(value)
    return f"{value:,}" if value >= 10_000 else value


def bad_input(error: ValidationError) -> BadInput:
    """Turn pydantic's error into a refusal in hall words.

    The fields' keys go only in `fields`, from which a form puts each complaint beside its label.
    """
    problems = error.errors()[:20]
    fields = {".".join(map(str, problem["loc"])): _complaint(problem) for problem in problems}
    message = _complaint(problems[0])
    if message == _COMPLAINTS["missing"]:
        message = "Something that is needed was left blank."
    return BadInput("bad_input", message, fields=fields)
