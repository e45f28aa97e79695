"""These shapes are all that the caller's console shows. None says who is near a win."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from core.shapes import Answer, Id, Input
from floor.calling.shapes import GameState, PrizeBall, ProgramGame
from floor.console.link_shapes import LinkDesk
from floor.live.shapes import LiveCorrection, LiveGame, LivePot, LivePrecall, LiveResult
from sessions.shapes.sessions import ScheduledSession, Session
from verification.side_prizes.shapes import DueSidePrize, SideAwardState

CueStep = Literal[
    "open", "paused", "equipment", "indicator", "start", "done",
    "call", "showing", "exhausted", "ask", "verify", "seal", "close",
    "follow", "wait", "link",
]  # fmt: skip


class LinedUp(Input):
    session_id: Id | None = Field(None, description="An open session other than the one on stage.")
    game_id: Id | None = Field(None, description="An unplayed game to take out of order.")


class Cue(Answer):
    step: CueStep
    title: str
    say: list[str] = Field(description="Sentences for the microphone.")
    hint: str = Field("", description="For the caller alone.")


class Procedure(Answer):
    """The province's and the hall's rules that change what the caller does."""

    software_draw: bool = False
    show_before_call: bool = False
    parts_in_any_order: bool = False
    pace_seconds: int = 12
    verifies_after_close: bool = False
    needs_proof_of_purchase: bool = False
    pause_before_close_seconds: int = 0
    announces_game_type: bool = False
    needs_sheet_without_video: bool = False


class Paper(Answer):
    product: str
    name: str
    has_perm: bool = Field(True, description="If not, each bingo on it is a call-back.")


class OpenBallSheet(Answer):
    id: int
    witness: str = Field(description="Blank until the volunteer is named.")


class UnsoundPart(Answer):
    """It was closed, but its result differs now, and waits for a manager's new ruling."""

    closing_id: int
    game: str
    pattern: str
    why: str


class Situation(Answer):
    version: int
    at: datetime
    paused: str | None
    message: str | None
    open_sessions: list[Session]
    scheduled: list[ScheduledSession] = Field(description="Today's, unopened; the next first.")
    session: Session | None = None
    procedure: Procedure = Procedure()
    program: list[ProgramGame] = []
    pots: list[LivePot] = []
    game: LiveGame | None = Field(None, description="In play, or else the last one played.")
    play: GameState | None = Field(None, description="Null unless that game is in play.")
    next_game: ProgramGame | None = Field(None, description="Null while a game is in play.")
    paper_flags: list[str] = Field([], description="What is amiss with the next game's paper.")
    yet_to_report: list[str] = Field([], description="Runners whose sales of it are not in.")
    next_ways: list[int] = Field([], description="Masks of the next game's first pattern.")
    next_calls: list[int] = Field([], description="Its record, if it was pre-called or reopened.")
    reopened: str | None = Field(None, description="A reopened pattern, until the ask.")
    precall: LivePrecall | None = None
    result: LiveResult | None = None
    late_win: LiveResult | None = None
    correction: LiveCorrection | None = None
    equipment_due: bool = False
    indicators_due: list[str] = Field([], description="Pots to draw for before the next game.")
    indicators_fresh: list[str] = Field([], description="Drawn, and not yet played for.")
    prize_balls: list[PrizeBall] = Field([], description="Drawn, or to draw, for the next game.")
    papers: list[Paper] = Field([], description="One for each perm of the game in play.")
    serials: list[str] = Field([], description="Issued for the game, while it has a bingo.")
    unsound: list[UnsoundPart] = []
    true_after_all: list[int] = Field(
        [], description="Faces refused before a correction, in error."
    )
    announcement: str | None = None
    game_type: Literal["regular", "special", "progressive", "free"] | None = None
    ball_sheet: OpenBallSheet | None = Field(None, description="While the video is down.")
    braille_out: bool = Field(False, description="Braille cards are in play, and there is a bingo.")
    stoppable_precall: int | None = Field(None, description="A pre-call that a bingo can stop.")
    prize_news: list[str] = Field([], description="What the last call does to the prizes.")
    tier_ends: int | None = Field(None, description="The last call of the tier in play.")
    bonus_words: list[str] = Field([], description="The bonus balls of the game in play.")
    side_prize_words: list[str] = Field([], description="The side prizes of the game in play.")
    side_prizes_due: list[DueSidePrize] = Field([], description="They wait for the caller.")
    unpaid_draw: SideAwardState | None = Field(None, description="A Player of the Event.")
    crowning: list[str] = Field([], description="If the result has made the King or Queen.")
    raffles_to_draw: list[str] = Field([], description="They have sold tickets, and are not won.")
    marking_minutes: int = Field(0, description="Time that was just given to mark cards.")


class Console(Situation):
    cue: Cue
    ball_words: str = Field(description="The last ball, as it is announced.")
    link: LinkDesk | None = Field(None, description="Around a linked game.")


class LateTicket(Answer):
    """A winner of a closed part who would take a lucky-number pot by showing a ticket."""

    claim_id: int
    game: str
    pattern: str
    face_number: int | None
    closed_at: datetime
    pot: str


class LostScreen(Answer):
    name: str
    lost_at: datetime


class Screens(Answer):
    named: list[str]
    lost: list[LostScreen]
