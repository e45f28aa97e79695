"""These routes record tray counts, ball sheets, attendance readings and door prizes."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from core.shapes import Answer, Cents, Input, Name
from core.web import api
from core.web.api import ApiRequest
from floor.calling.models import DoorPrize
from floor.calling.selectors.play import game_state
from floor.calling.services import door_prizes, manual_checks
from floor.calling.services.attendance import read_attendance
from floor.calling.services.precall_bingo import stop_precall
from floor.calling.shapes import GameState
from hall.staff.roles import CALLER, MANAGER, PAYMASTER, STAFF
from sessions.selectors.sessions import get_session
from verification.claims.shapes import Card


class Witnessed(Input):
    witness: Name = Field(description="A neutral player, or a volunteer.")


class NewTrayCount(Witnessed):
    in_tray: Annotated[int, Field(ge=0, le=75)]


class TrayCounted(Answer):
    in_tray: int
    on_board: int


class BallSheetState(Answer):
    id: int
    witness: str
    started_at: datetime
    signed_at: datetime | None


class Reading(Answer):
    at: datetime
    whole: int
    partial: int = Field(description="Drop-in and partial-event players.")
    players: int = Field(description="What the attendance prizes are paid for.")


class NewDoorPrize(Input):
    name: Name
    amount_cents: Cents = Field(description="The cash, or what the merchandise is worth.")
    merchandise: bool = False


class DoorPrizeState(Answer):
    id: int
    name: str
    amount_cents: int
    merchandise: bool
    at: datetime
    entries: int
    receipt: int
    status: Literal["drawn", "paid", "on_a_slip", "unclaimed"]
    prize_number: int | None = Field(description="Its slip, if it is large enough to be held.")


def _state(prize: DoorPrize) -> DoorPrizeState:
    return DoorPrizeState.model_validate(prize)


@api.post("games/<int:game_id>/tray-counts/", CALLER, MANAGER, status=201)
def count_tray(request: ApiRequest, body: NewTrayCount, game_id: int) -> TrayCounted:
    """Record a count of the tray. If it differs, play waits for the record to be corrected."""
    counted = manual_checks.count_tray(actor=request.actor, game_id=game_id, **dict(body))
    return TrayCounted.model_validate(counted)


@api.post("games/<int:game_id>/precall-bingo/", CALLER, MANAGER)
def stop_precall_for_bingo(request: ApiRequest, body: Card, game_id: int) -> GameState:
    """Stop a pre-call for a face that has the pattern. Its bingo then goes as any other does."""
    return game_state(stop_precall(actor=request.actor, game_id=game_id, card=body))


@api.post("sessions/<int:session_id>/ball-sheets/", CALLER, MANAGER, status=201)
def start_ball_sheet(request: ApiRequest, body: Witnessed, session_id: int) -> BallSheetState:
    """The video has failed: start a Ball Verification Sheet, or name an open one's volunteer."""
    sheet = manual_checks.start_ball_sheet(actor=request.actor, session_id=session_id, **dict(body))
    return BallSheetState.model_validate(sheet)


@api.post("ball-sheets/<int:sheet_id>/sign/", CALLER, MANAGER)
def sign_ball_sheet(request: ApiRequest, sheet_id: int) -> BallSheetState:
    """Certify a Ball Verification Sheet as its caller, which ends it."""
    sheet = manual_checks.sign_ball_sheet(actor=request.actor, sheet_id=sheet_id)
    return BallSheetState.model_validate(sheet)


@api.get("sessions/<int:session_id>/attendance-readings/", *STAFF)
def list_attendance_readings(request: ApiRequest, session_id: int) -> list[Reading]:
    """A session's attendance readings. The last one holds."""
    return list(map(Reading.model_validate, get_session(session_id).attendance_readings.all()))


@api.post("sessions/<int:session_id>/attendance-readings/", CALLER, MANAGER, status=201)
def take_attendance_reading(request: ApiRequest, session_id: int) -> Reading:
    """Read the attendance now. It fixes the attendance prizes of the games yet to start."""
    return Reading.model_validate(read_attendance(actor=request.actor, session_id=session_id))


@api.get("sessions/<int:session_id>/door-prizes/", *STAFF)
def list_door_prizes(request: ApiRequest, session_id: int) -> list[DoorPrizeState]:
    """A session's door prize draws."""
    return list(map(_state, get_session(session_id).door_prizes.select_related("sale", "slip")))


@api.post("sessions/<int:session_id>/door-prizes/", CALLER, MANAGER, status=201)
def draw_door_prize(request: ApiRequest, body: NewDoorPrize, session_id: int) -> DoorPrizeState:
    """Draw a door prize among the session's receipts, and show it on the monitors."""
    return _state(
        door_prizes.draw_door_prize(actor=request.actor, session_id=session_id, **dict(body))
    )


@api.post("door-prizes/<int:door_prize_id>/pay/", PAYMASTER, MANAGER)
def pay_door_prize(request: ApiRequest, door_prize_id: int) -> DoorPrizeState:
    """Hand over a door prize. Cash comes from your drawer; a large one gets a held slip."""
    return _state(door_prizes.pay_door_prize(actor=request.actor, door_prize_id=door_prize_id))


@api.post("door-prizes/<int:door_prize_id>/pass/", CALLER, PAYMASTER, MANAGER)
def pass_door_prize(request: ApiRequest, door_prize_id: int) -> DoorPrizeState:
    """Record that nobody came forward with the receipt."""
    return _state(door_prizes.pass_door_prize(actor=request.actor, door_prize_id=door_prize_id))
