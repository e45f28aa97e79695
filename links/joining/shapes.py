"""These are the API's requests and answers for defining, joining and leaving links."""

from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, Field

from core.shapes import Answer, Input, Name, Reason
from core.versions import QuotedVersion
from links.halls import HallNumber
from links.joining.rules import LONGEST_ADDRESS, split_address
from links.terms import LinkTerms


def _readable(address: str) -> str:
    split_address(address)
    return address


Address = Annotated[
    str,
    Field(max_length=LONGEST_ADDRESS, examples=["hall.example.org:8470"]),
    AfterValidator(_readable),
]
PortNumber = Annotated[int, Field(ge=1024, le=65535)]


class NewAddress(Input):
    address: Address = Field(description="Where members reach the host, with or without a port.")
    port: PortNumber | None = Field(None, description="That a host listens on, for all its links.")


class NewLink(NewAddress):
    name: Name
    terms: LinkTerms


class LinkChange(Input):
    name: Name
    terms: LinkTerms
    version: QuotedVersion = None


class NewInvitation(Input):
    name: Name | None = Field(None, description="Of a new hall.")
    hall: HallNumber | None = Field(None, description="To let back in, or to give a new key.")
    address: Address | None = Field(None, description="For this hall, if not the link's.")


class PastedInvitation(Input):
    code: Annotated[str, Field(min_length=1)]
    address: Address | None = Field(None, description="Of the host, if not the one in the code.")


class Revocation(Input):
    reason: Reason = Field(description="The hall is told this.")


class HallOfLink(Answer):
    number: int
    name: str
    ended: str = Field(description="Blank, left, revoked or closed.")
    connected: bool | None = Field(description="Only the host knows.")
    trouble: str
    restored_at: datetime | None = Field(description="When it was last found to have gone back.")


class OpenInvitation(Answer):
    id: int
    name: str
    expires_at: datetime
    trouble: str


class IssuedInvitation(OpenInvitation):
    code: str = Field(description="It can never be shown again.")


class StuckMessage(Answer):
    hall_name: str
    topic: str
    problem: str


class LinkState(Answer):
    id: int
    code: str
    name: str
    version: str
    is_host: bool
    own_number: int
    terms: LinkTerms
    ways: list[int]
    province: str
    pot_cents: int
    pot_count: int
    address: str
    port: int | None = Field(description="That a host listens on.")
    ended: str = Field(description="Blank, left, revoked or closed.")
    ended_reason: str
    connected: bool
    trouble: str = Field(description="Why a member is cut off, or a host's port is not open.")
    halls: list[HallOfLink]
    invitations: list[OpenInvitation]
    stuck: list[StuckMessage] = Field(description="Messages that this hall could not act on.")


class OfferedLink(Answer):
    name: str
    host: str
    invited: str = Field(description="The name that the host has given this hall.")
    halls: list[str]
    terms: LinkTerms
    words: list[str] = Field(description="The terms, as sentences.")
