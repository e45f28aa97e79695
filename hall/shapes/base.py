"""What the API's requests and answers are made of."""

from datetime import date
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, field_validator
from pydantic_core import ErrorDetails

from hall.errors import BadInput

MAX_CENTS = 1_000_000_00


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
    """A request's body or query, or a piece of a hall's set-up."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, str_strip_whitespace=True, str_max_length=5_000
    )

    @field_validator("*")
    @classmethod
    def _only_printable_text(cls, value: Any) -> Any:
        texts = value if isinstance(value, list | tuple | dict) else [value]
        for text in texts:
            if isinstance(text, str) and any(c < " " and c not in "\r\n\t" for c in text):
                raise ValueError("Take out the invisible control characters.")
        return value


class Answer(BaseModel):
    """What the API sends back. `model_validate` fills one from a row's attributes."""

    model_config = ConfigDict(
        from_attributes=True, json_schema_serialization_defaults_required=True
    )


class Approval(Input):
    username: Annotated[str, Field(max_length=40)]
    pin: Annotated[str, Field(max_length=20)]


class Approvable(Input):
    """A request that may need a second person. The route checks the PIN."""

    approval: Approval | None = None


class Window(Input):
    """A query for part of a long list."""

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
}


def _complaint(problem: ErrorDetails) -> str:
    if problem["type"] == "json_invalid":
        return "The body is not valid JSON."
    if problem["input"] is None:
        return _COMPLAINTS["missing"]
    if problem["type"].startswith("date_"):
        return "Enter a date such as 2027-03-01."
    limits = problem.get("ctx", {})
    if problem["loc"] and str(problem["loc"][-1]).endswith("_cents"):
        limits = {k: f"${v / 100:,.2f}" if isinstance(v, int) else v for k, v in limits.items()}
    wording = _COMPLAINTS.get(problem["type"])
    return wording.format(**limits) if wording else f"{problem['msg']}."


def bad_input(error: ValidationError) -> BadInput:
    fields = {
        ".".join(map(str, problem["loc"])): _complaint(problem) for problem in error.errors()[:20]
    }
    path, complaint = next(iter(fields.items()))
    words = [part for part in path.split(".") if not part.isdigit()]
    name = words[-1] if words else ""
    label = name.removesuffix("_cents").removesuffix("_bp").replace("_", " ").capitalize()
    label = label.upper() if name == "pin" else label
    message = f"{label[:60]}: {complaint}" if label else complaint
    return BadInput("bad_input", message, fields=fields)
