"""This is what two halls say to each other on a connection: see docs/link-protocol.md."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field

from core.errors import Refusal
from core.shapes import Input, Remark
from links.halls import HallNumber
from links.joining.messages import Description

# Raise this whenever a message changes so that an earlier release would misread it.
PROTOCOL = 1

PATH = "/link"
CAUGHT_UP = "caught_up"
MOST_BYTES_TO_GREET = 4 * 1024
MOST_BYTES_FROM_MEMBER = 64 * 1024
MOST_BYTES_FROM_HOST = 1024 * 1024

Secret = Annotated[str, Field(pattern=r"^[0-9a-f]{32,64}$")]


class Mark(Input):
    """This names a message by the audit entry that wrote it. Number 0 stands for none."""

    number: Annotated[int, Field(ge=0, le=2**53)] = 0
    written: Annotated[str, Field(max_length=40)] = ""


class Heading(Mark):
    """This is the first line of a message. The rest is its body."""

    topic: Annotated[str, Field(pattern=r"^[a-z_]{1,20}(:[a-z0-9:_-]{1,19})?$")]


class Hello(BaseModel):
    """A member speaks first. Every release must keep these fields, to be told that it differs."""

    protocol: int
    purpose: Literal["look", "join", "play"]
    key: Secret
    secret: Secret | None = None
    heard: Mark = Mark()


class Offer(Input):
    """This answers `look` and `join`. Until a new hall joins, it has no number."""

    link: Description
    invited: Remark
    number: HallNumber | None


class Welcome(Input):
    """This answers `play`, and the member answers with one of its own."""

    heard: Mark
    restored: bool = Field(description="Its sender never wrote the message that you last heard.")


class Farewell(BaseModel):
    """The host may say this at any time, and then closes. Every release must keep its fields."""

    refused: Annotated[str, Field(pattern=r"^[a-z_]{1,40}$")]
    words: Annotated[str, Field(max_length=500, pattern=r"^[^\x00]*$")]

    @classmethod
    def of(cls, refusal: Refusal) -> Self:
        return cls(refused=refusal.code, words=refusal.message[:500])


def framed(topic: str, number: int, written: str, body: str) -> bytes:
    return f'{{"topic":"{topic}","number":{number},"written":"{written}"}}\n{body}'.encode()


def raise_if_farewell(text: str) -> str:
    if text.startswith('{"refused"'):
        farewell = Farewell.model_validate_json(text)
        raise Refusal(farewell.refused, farewell.words)
    return text
