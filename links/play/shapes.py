"""These shapes are a linked game as the staff of one hall see it."""

from typing import Literal

from pydantic import Field

from core.shapes import Answer
from links.play.messages import Face, Phase, Result

Doing = Literal[
    "not_joined",
    "selling",
    "ready",
    "playing",
    "behind",  # It has yet to show the last ball.
    "shouting",
    "to_answer",
    "no_bingo",
    "had_bingo",
    "in_doubt",
    "left_out",
    "dropped",
    "done",  # It plays no more, and has no bingo.
]

Step = Literal[
    "own",  # The game's ordinary step: start, call, ask, verify or close.
    "wait",
    "lock",
    "no_bingo",
    "close_link",
    "over",
]

Choice = Literal["finish_alone", "give_up", "apply_ruling"]


class HallState(Answer):
    number: int
    name: str
    sales_cents: int
    doing: Doing = Field(description="A member is told less of the others than the host is.")
    connected: bool | None = Field(description="Null where this hall cannot know.")
    can_leave_out: bool
    can_go_on_without: bool


class LinkedGameState(Answer):
    game_id: int
    link_code: str
    link_name: str
    is_host: bool
    hall: int = Field(description="This hall's number. The host's is 1.")
    connected: bool = Field(description="To the host. The host always is.")
    phase: Phase | None = Field(description="Null until the host has opened the game.")
    alone: bool = Field(description="It is finishing with its own blower.")
    own_blower: bool = Field(description="Balls and corrections are entered in this hall.")
    takes_bingo: bool
    main_cents: int
    pot_cents: int
    pot_count: int | None
    halls: list[HallState]
    stop: int | None = Field(description="Send it with “no bingo here”.")
    shouted: list[str] = Field(description="The names of the halls that stopped play.")
    faces: list[Face]
    result: Result | None
    in_doubt: bool
    new_result: Result | None = Field(description="At the host, what a new ruling would give.")
    version: str = Field(description="Send it with a close of the link's prizes, or a ruling.")
    step: Step = Field(description="What the caller does next.")
    words: str = Field(description="That step, or what is being waited for, in a sentence or two.")
    choices: list[Choice] = Field(description="What a manager can do now.")
