"""These shapes are the requests and answers of the practice panel."""

from typing import Literal

from pydantic import Field

from core.shapes import Answer, Input
from demo.practice.presence import Pace, Station


class Visit(Input):
    station: Station
    leaving: bool = False


class RobotPace(Input):
    pace: Pace


class PracticeLink(Input):
    side: Literal["host", "member"] = Field(description="What the practice hall is to be.")


class PracticeGame(Answer):
    id: int
    name: str


class RobotLine(Input):
    connected: bool


class RobotHall(Answer):
    link_id: int
    number: int
    name: str
    is_host: bool
    connected: bool


class PracticeCue(Answer):
    """What the room would be telling a person in this job."""

    heading: str
    kind: Literal["plain", "shout"] = "plain"
    ball: int | None = None
    items: list[str] = []
    note: str = ""


class Panel(Answer):
    pace: Pace
    robots: str = Field(description="What they are doing.")
    cue: PracticeCue | None
    halls: list[RobotHall] = Field([], description="The robots in the latest linked game.")


class Seat(Answer):
    account: str
    pairing_code: str
