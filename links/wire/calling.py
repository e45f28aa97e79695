"""This module calls a host, and puts whatever goes wrong into hall words."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from core.errors import Refusal
from links.wire.line import GREETING_SECONDS, Line, WrongHost
from links.wire.protocol import Hello, Offer, raise_if_farewell


@asynccontextmanager
async def calling(address: str, pin: str) -> AsyncIterator[Line]:
    """Hold a line to a host. Any failure of it comes out as a refusal."""
    try:
        async with asyncio.timeout(GREETING_SECONDS):
            line = await Line.dial(address, pin)
        try:
            yield line
        finally:
            line.cut()
    except WrongHost:
        raise Refusal(
            "wrong_host",
            f"Something other than the link's host answers at {address}. Check the address with "
            "the host's manager. If it is right, ask for a new invitation.",
        ) from None
    except OSError:
        raise Refusal(
            "host_unreachable",
            f"The host does not answer at {address}. Check this hall's internet, then ask the "
            "host's manager whether its server is on and its address and port are the same.",
        ) from None
    except ValueError:
        raise Refusal("host_unreadable", "The host's answer cannot be read.") from None


async def greet(line: Line, hello: Hello) -> str:
    line.write(hello.model_dump_json().encode())
    async with asyncio.timeout(GREETING_SECONDS):
        return raise_if_farewell(await line.read())


async def ask_host(address: str, pin: str, hello: Hello) -> Offer:
    async with calling(address, pin) as line:
        return Offer.model_validate_json(await greet(line, hello))
