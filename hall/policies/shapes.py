"""These are the API's requests and answers for written policies."""

from typing import Annotated

from pydantic import Field

from core.shapes import Code, Input, Name
from core.versions import QuotedVersion


class PolicyWording(Input):
    title: Name
    text: Annotated[str, Field(min_length=1, max_length=5_000)]


class PolicyPlan(PolicyWording):
    key: Code


class PolicyChange(PolicyWording):
    version: QuotedVersion = None


class SavedPolicy(PolicyPlan):
    version: str
