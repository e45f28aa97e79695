"""These routes serve a practice hall's panel, its robots' pace and its visitors' devices."""

from core.errors import Refusal, find
from core.web import api
from core.web.access import ANYONE
from core.web.api import ApiRequest
from demo.practice.cues import panel_for
from demo.practice.shift import Shift, the_shift
from demo.practice.visitors import seat_visitor
from demo.robots.halls.team import robot_links, robots_in
from demo.shapes import Panel, PracticeGame, PracticeLink, RobotLine, RobotPace, Seat, Visit
from hall.staff.authentication import require_csrf
from hall.staff.credentials import PRACTICE_PIN, hash_pin
from hall.staff.roles import AUDITOR, MANAGER, STAFF

WORKERS = tuple(role for role in STAFF if role != AUDITOR)


def _require_shift() -> Shift:
    if shift := the_shift():
        return shift
    raise Refusal("not_practice", "Only a practice hall has robots. Run `bingohall demo`.")


@api.post("practice/panel/", *WORKERS, once=False)
def visit_practice_station(request: ApiRequest, body: Visit) -> Panel:
    """Say where you are working in a practice hall, and get your cue. Robots leave you that job."""
    shift = _require_shift()
    if body.station != "office" or request.actor.holds(MANAGER):
        shift.presence.see(body.station, request.actor.id, leaving=body.leaving)
    return panel_for(shift, request.actor, body.station)


@api.put("practice/robots/", *WORKERS, once=False)
def set_robot_pace(request: ApiRequest, body: RobotPace) -> None:
    """Switch a practice hall's robots off, on or to fast, until it is restarted."""
    _require_shift().presence.set_pace(body.pace)


@api.post("practice/linked-games/", *WORKERS, status=201)
def add_practice_linked_game(request: ApiRequest, body: PracticeLink) -> PracticeGame:
    """Make a practice hall's next game a linked one, with two robot halls."""
    game = _require_shift().link_up(request.actor, body.side)
    return PracticeGame(id=game.id, name=game.name)


@api.put("practice/links/<int:link_id>/halls/<int:number>/", *WORKERS, once=False)
def set_robot_line(request: ApiRequest, body: RobotLine, link_id: int, number: int) -> None:
    """Cut a robot hall off, for ten minutes at most, or connect it again."""
    halls, link = _require_shift().halls, find(robot_links(), "such link", id=link_id)
    find(robots_in(link), "such robot hall", number=number)
    halls.cut(link, number, off=not body.connected)


@api.post("practice/device/", ANYONE, status=201, once=False)
def take_practice_device(request: ApiRequest) -> Seat:
    """Get an account in a practice hall, with a balance and faces, and its pairing code."""
    require_csrf(request.http)
    account = seat_visitor(cast=_require_shift().crew.cast, pin_hash=hash_pin(PRACTICE_PIN))
    return Seat(account=account.code, pairing_code=account.pairing_code or "")
