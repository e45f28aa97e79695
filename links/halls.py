"""A link knows each of its halls by a number, which is never given to another."""

from typing import Annotated

from pydantic import Field

HOST = 1
MOST_HALLS = 50
MOST_HALLS_EVER = 500

HallNumber = Annotated[int, Field(ge=1, le=MOST_HALLS_EVER)]
