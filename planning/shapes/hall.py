"""These are the API's requests and answers for the hall's details, rules and first steps."""

from typing import Annotated, Any, Literal

from pydantic import Field

from core.shapes import Answer, Code, Input, Name
from core.versions import QuotedVersion
from hall.house_rules import HouseRules
from sessions.plans import MAX_PRODUCTS


class HallDetails(Input):
    name: Name
    address: Annotated[str, Field(max_length=200, pattern=r"^[^\r\n\t]*$")] = ""
    time_zone: Annotated[str, Field(max_length=64)]
    jurisdiction: Annotated[str, Field(max_length=20)]


class HallDetailsChange(HallDetails):
    version: QuotedVersion = None


class SavedHallDetails(HallDetails):
    version: str


class HouseRule(Answer):
    name: str
    group: str
    title: str
    description: str
    kind: Literal["checkbox", "select", "money", "percent", "number", "text"]
    choices: dict[str, str]
    least: int | None
    most: int | None
    value: Any
    default: Any
    fixed: bool = Field(description="The province lets no hall change it.")


class HouseRuleList(Answer):
    rules: list[HouseRule]
    version: str


class HouseRuleChanges(HouseRules):
    version: QuotedVersion = None


class Order(Input):
    order: Annotated[
        tuple[Code, ...], Field(max_length=MAX_PRODUCTS, description="Every one, in order.")
    ]
    version: QuotedVersion = None


class SavedOrder(Answer):
    order: list[str]
    version: str


class Step(Answer):
    key: str
    title: str
    detail: str
    url: str
    done: bool
    needed: bool = Field(description="No session can be held, from opening to close, without it.")


class Checklist(Answer):
    ready: bool
    empty: bool = Field(description="Nothing is set up, so a sample can be loaded.")
    steps: list[Step]
