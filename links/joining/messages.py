"""These are the messages on the topic `link`: what the link is, and whether a member stays."""

from typing import Annotated, Literal

from pydantic import Field

from core.shapes import Input, Name
from games.rules.patterns import MAX_WAYS
from links.halls import MOST_HALLS_EVER, HallNumber
from links.terms import Call, LinkTerms

TOPIC = "link"

Uid = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
Way = Annotated[int, Field(ge=1, lt=1 << 25)]


class ListedHall(Input):
    number: HallNumber
    name: Name
    ended: Literal["", "left", "revoked", "closed"] = ""


class Description(Input):
    """The host tells every hall this whenever any of it changes."""

    uid: Uid
    name: Name
    terms: LinkTerms
    ways: Annotated[tuple[Way, ...], Field(min_length=1, max_length=MAX_WAYS)]
    province: Annotated[str, Field(max_length=40)]
    halls: Annotated[tuple[ListedHall, ...], Field(min_length=1, max_length=MOST_HALLS_EVER)]
    pot_cents: Annotated[int, Field(ge=-(10**11), le=10**11)] = 0
    pot_count: Call


class Membership(Input):
    left: bool
