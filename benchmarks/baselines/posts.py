"""This is the least HTTP that a bare server needs in order to be handed a snapshot."""

import asyncio
import re


async def read_post(reader: asyncio.StreamReader) -> str:
    head = await reader.readuntil(b"\r\n\r\n")
    [length] = re.findall(rb"Content-Length: (\d+)", head)
    return (await reader.readexactly(int(length))).decode()
