"""These shapes are the hall's public state, as `/ws/hall/` sends it. None is for staff alone.

A mask has bit `1 << (row * 5 + column)` set for each of its squares.
"""

from datetime import date, datetime
from operator import not_
from typing import Annotated, Literal

from pydantic import Field

from core.shapes import Answer
from progressives.rules.mechanisms.winning import WAYS_OF_WINNING
from verification.claims.shapes import FaceShown, Share

WAYS_SHOWN = 24


class LiveHall(Answer):
    name: str
    practice: bool
    time_zone: str
    utc_offsets: list[tuple[int, int]] = Field(
        [],
        description="The offset in force and the next, each as the second since 1970 at which it "
        "begins, and the minutes to add to UTC.",
    )


class LiveSession(Answer):
    id: int | None = Field(description="Null for one that is scheduled but not yet open.")
    name: str
    business_date: date
    starts_at: datetime
    play_begun: bool
    amendments: int = Field(0, description="When it rises, read prices and games again.")


class LivePart(Answer):
    id: int
    pattern: str
    prize_cents: int = Field(description="The fixed prize, or beside a pot the consolation.")
    prize_terms: str = Field("", description="What a screen shows under the amount.")
    prize_words: str = Field("", description="Its rule from here on, if the balls decide it.")
    merchandise: str
    estimate: bool
    pot: str | None = Field(description="The code of a pot that is won here by the count.")
    must_go: bool = Field(description="A lucky-number pot must go on this part tonight.")
    skips_pots: list[str] = Field(
        [], exclude_if=not_, description="Lucky-number pots that it cannot win. Left out if none."
    )
    spares_pots: list[str] = Field(
        [], exclude_if=not_, description="Those that must go on another part. Left out if none."
    )
    tier_ends: int | None = Field(
        None, exclude_if=not_, description="The last call of the tier in play. Left out if none."
    )
    closed: bool
    carry_on: Literal["", "consolation", "second", "pot"]
    faces: int = Field(1, description="How many of one player's faces must have the pattern.")
    marks: list[str] = Field([], description="Its several faces and its second bingo, in words.")


class GameBill(Answer):
    id: int
    name: str
    position: int
    colour: str
    dual: bool
    mock: bool
    wild_ball: int | None = Field(description="3 means that the third ball is wild.")
    marks: list[str] = Field([], description="Its free numbers and unused columns, in words.")
    unused_letters: str = Field(
        "", exclude_if=not_, description="Those that are not called, as “ING”. Left out if none."
    )
    precall_balls: int
    lucky_pots: list[str]
    bonus: str = Field("", description="Its bonus balls and side prizes, as in “×2 on 5 and 61”.")
    parts: list[LivePart]


class LiveGame(GameBill):
    status: Literal["precall", "suspended", "playing", "finished", "abandoned"]
    calls: list[int] = Field(description="The record, wilds included.")
    wilds: list[int]
    free: list[int] = Field([], description="Numbers that are covered without being called.")
    balls_left: int = Field(75, description="How many calls can still be made.")
    last_ball: int | None = Field(description="The last one drawn. Wilds may follow it.")
    last_ball_dead: bool = Field(description="It is no call: wild, free or in an unused column.")
    ball_news: str = Field("", description="Why it is no call, or what it has made free.")
    last_ball_at: datetime | None
    showing: int | None = Field(description="On show, but not yet called.")
    part_id: int | None = Field(description="The part being played.")
    ways: list[int] = Field(description=f"Masks of that part's pattern: at most {WAYS_SHOWN}.")
    way_count: int
    takes_bingo: bool = Field(description="It is being played, or a bingo can stop its pre-call.")
    sealed: bool = Field(False, description="The part is closed while its bingos are verified.")
    ball_due: bool = Field(False, description="Another ball must be called before any bingo.")
    bingos: int = Field(description="Claims that hold up play now.")


class LivePrecall(Answer):
    """A pre-called game's numbers, on show while it is suspended."""

    game_id: int
    name: str
    calls: list[int]
    free: list[int] = []
    faces: int = Field(1, description="How many faces its first part needs.")


class LivePot(Answer):
    code: str
    name: str
    prize_cents: int = Field(description="Once it is won, what the next pot starts at.")
    count: int | None = Field(description="Null for a pot that is not won by a count.")
    won_by: Annotated[str, WAYS_OF_WINNING]
    terms: str = Field("", description="How it is won, such as “in 50 calls”.")
    console_terms: str = Field("", description="The same for the caller, if it has a count.")
    last_number: bool = Field(
        False, exclude_if=not_, description="It needs the last number called."
    )
    no_ticket: bool = Field(False, exclude_if=not_, description="A lucky pot that is open to all.")
    hot_ball: bool = Field(
        False, exclude_if=not_, description="Its indicator is itself the lucky number."
    )
    consolation_cents: int | None
    pays_both: bool = Field(False, description="The part's own prize is paid beside the pot.")
    wins_again: bool = Field(False, description="Once won, it can still pay its minimum.")
    early_cents: int | None = Field(None, description="For a bingo before an on-the-count win.")
    status: Literal["estimate", "locked", "played", "won"]
    estimate: bool = Field(False, description="Its prize can still change before its game.")
    must_go: bool = Field(description="In this session. It stays true once the pot is won.")
    tonight: bool = Field(True, description="False for one that this session does not play for.")
    indicator: int | None = None
    lucky_number: int | None = Field(None, description="In the game in play.")


class LiveFace(Answer):
    """The face last verified. It stays until the next ball, the next shout, or the close."""

    claim_id: int
    face_number: int | None
    squares: list[list[int]] = Field(description="25, by row. The centre is empty.")
    valid: bool
    reason: str = Field(description="Why it is not valid.")
    way: int = Field(description="Mask of the winning way, or of the nearest.")
    covered: int
    missing: int
    more_faces: list[FaceShown] = Field([], description="Where the part needs several.")
    completed_on: int | None
    pots: list[str] = Field(description="Names of the pots that it wins.")


class LiveResult(Answer):
    """The last close. It stays until the next ball or game."""

    closing_id: int
    at: datetime
    game: str
    pattern: str
    winners: int
    shares: list[Share]


class LiveCorrection(Answer):
    """The last correction. It stays until two more balls are called."""

    id: int
    at: datetime
    text: str
    daub: list[int] = Field(description="Numbers that it put into the record, wilds included.")
    undaub: list[int] = Field(description="Numbers that it took out.")
    advice: str = Field(description="Both lists in words, and any new lucky number.")
