"""These routes take the ball camera's pictures, and give out its stills."""

from django.http import HttpResponse

from core.errors import Refusal
from core.web import api
from core.web.api import ApiRequest
from floor.calling.services import manual_checks
from floor.camera import live, selectors
from floor.camera.shapes import CameraState, NewPicture, PictureLoss, PictureTaken, Still
from games.selectors.play import get_game
from hall.staff.roles import CALLER, MANAGER, OVERSEERS


@api.get("camera/", CALLER, MANAGER)
def get_camera(request: ApiRequest) -> CameraState:
    """Whether the ball camera's picture is live."""
    camera = live.current()
    return camera.state() if camera else CameraState(status="off")


@api.put("camera/", CALLER, MANAGER, once=False)
def send_picture(request: ApiRequest, body: NewPicture) -> PictureTaken:
    """Show a picture on the monitors that ask for the camera. Send 10 to 20 a second."""
    camera = live.current()
    if camera is None:
        raise Refusal("not_serving", "The hall is not serving its monitors. Try again.")
    return PictureTaken(shown=camera.take(body.jpeg, body.sender))


@api.delete("camera/", CALLER, MANAGER, once=False)
def switch_camera_off(request: ApiRequest) -> None:
    """Stop reporting a camera that was switched off on purpose."""
    if camera := live.current():
        camera.switch_off()


@api.post("sessions/<int:session_id>/picture-losses/", CALLER, MANAGER)
def report_picture_loss(request: ApiRequest, body: PictureLoss, session_id: int) -> None:
    """The picture has stopped: start a Ball Verification Sheet, and name its volunteer later."""
    manual_checks.start_sheet_for_lost_picture(
        actor=request.actor, session_id=session_id, seconds=body.seconds
    )


@api.get("games/<int:game_id>/stills/", CALLER, *OVERSEERS)
def list_stills(request: ApiRequest, game_id: int) -> list[Still]:
    """The stills that are kept of a game's calls, in order."""
    return selectors.stills_in(list(get_game(game_id).log.all()))


@api.get("calls/<int:call_id>/still/", CALLER, *OVERSEERS)
def get_still(request: ApiRequest, call_id: int) -> HttpResponse:
    """What the ball camera showed as a call was entered, as a JPEG."""
    return HttpResponse(selectors.jpeg_of(call_id), content_type="image/jpeg")
