"""These routes sign staff in and out, and set up a new hall."""

from core.errors import NotAllowed, find
from core.web import api
from core.web.access import ANYONE
from core.web.api import ApiRequest
from core.web.view import django_request
from hall.details.selectors.hall import is_practice
from hall.details.services import setup
from hall.staff import station
from hall.staff.authentication import require_csrf
from hall.staff.models import Staff
from hall.staff.roles import STAFF
from hall.staff.selectors import people
from hall.staff.services.lockout import identify
from hall.staff.shapes import PasswordSignIn, PinSignIn, PracticeSignIn, SetUp, StaffMember, Welcome
from hall.web.throttle import limit_wrong_tries


def _welcome(request: ApiRequest, staff: Staff, by: str, wanted: str | None = None) -> Welcome:
    station.sign_in(django_request(request.http), staff, by=by)
    return Welcome(staff=StaffMember.model_validate(staff), go_to=station.first_page(staff, wanted))


@api.post("sign-in/", ANYONE, once=False)
def sign_in(request: ApiRequest, body: PasswordSignIn) -> Welcome:
    """Sign a browser in with a username and password.

    It needs the `csrftoken` cookie of any page, repeated in the `X-CSRFToken` header.
    """
    require_csrf(request.http)
    with limit_wrong_tries(request.http) as place:
        staff = identify(
            username=body.username, secret="password", given=body.password, place=place
        )
        if staff is None:
            raise NotAllowed("sign_in_refused", "That username and password do not match.")
    return _welcome(request, staff, "password", body.next)


@api.post("switch/", ANYONE, once=False)
def switch_staff(request: ApiRequest, body: PinSignIn) -> Welcome:
    """Take over, by PIN, a station where somebody has signed in."""
    require_csrf(request.http)
    if not station.takes_a_pin(request.http):
        raise NotAllowed("password_needed", "Somebody must sign in here with a password first.")
    with limit_wrong_tries(request.http) as place:
        staff = identify(username=body.username, secret="PIN", given=body.pin, place=place)
        if staff is None:
            raise NotAllowed("sign_in_refused", "That PIN is not right.")
    return _welcome(request, staff, "PIN", body.next)


@api.post("practice/sign-in/", ANYONE, once=False)
def sign_in_to_practise(request: ApiRequest, body: PracticeSignIn) -> Welcome:
    """Take a role in a practice hall, from the machine that runs it."""
    require_csrf(request.http)
    if not (is_practice() and station.is_at_the_server(request.http)):
        raise NotAllowed("not_allowed", "One click works only at a practice hall's own computer.")
    staff = find(people(), f"practice {body.role}", username=body.role, is_active=True)
    return _welcome(request, staff, "practice")


@api.post("lock/", *STAFF, once=False)
def lock_station(request: ApiRequest) -> None:
    """Sign out, but leave this station open to anybody's PIN."""
    station.sign_out(django_request(request.http), lock=True)


@api.post("sign-out/", ANYONE, once=False)
def sign_out(request: ApiRequest) -> None:
    """Sign out. The next person at this station needs a password."""
    require_csrf(request.http)
    station.sign_out(django_request(request.http))


@api.post("set-up/", ANYONE, once=False, status=201)
def set_up_hall(request: ApiRequest, body: SetUp) -> Welcome:
    """Set up a new hall with the code that the server prints, and sign its first manager in."""
    require_csrf(request.http)
    with limit_wrong_tries(request.http):
        manager = setup.set_up(body)
    return _welcome(request, manager, "set-up code", "/first-steps/")
