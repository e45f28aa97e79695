"""These routes manage the staff, and their passwords and PINs."""

from core.errors import BadInput
from core.web import api
from core.web.api import ApiRequest
from core.web.view import django_request
from hall.staff import station
from hall.staff.models import Staff
from hall.staff.roles import MANAGER, OVERSEERS, STAFF
from hall.staff.selectors import people
from hall.staff.services import lockout
from hall.staff.services import staff as services
from hall.staff.shapes import (
    NewStaff,
    OwnPassword,
    OwnPin,
    PasswordReset,
    PinReset,
    StaffChange,
    StaffMember,
    StaffStanding,
)


def standings() -> list[StaffStanding]:
    everyone = list(people().order_by("-is_active", "name"))
    locked = lockout.locked_out(everyone)
    return [
        StaffStanding(
            **dict(StaffMember.model_validate(staff)),
            has_password=staff.has_usable_password(),
            has_pin=bool(staff.pin_hash),
            locked_out=staff.id in locked,
            last_login=staff.last_login,
        )
        for staff in everyone
    ]


@api.get("staff/", *OVERSEERS)
def list_staff(request: ApiRequest) -> list[StaffStanding]:
    """Everyone who works here, or once did."""
    return standings()


@api.post("staff/", MANAGER, status=201)
def add_staff(request: ApiRequest, body: NewStaff) -> StaffMember:
    """Add a member of staff. With only a PIN, they work at stations that others have opened."""
    return StaffMember.model_validate(services.add_staff(actor=request.actor, **dict(body)))


@api.patch("staff/<int:staff_id>/", MANAGER)
def change_staff(request: ApiRequest, body: StaffChange, staff_id: int) -> StaffMember:
    """Change somebody's name or roles, or deactivate them. The last manager must stay.

    Whoever stops being a manager loses the tokens that they keep.
    """
    staff = services.change_staff(actor=request.actor, staff_id=staff_id, **dict(body))
    return StaffMember.model_validate(staff)


@api.put("staff/<int:staff_id>/password/", MANAGER)
def reset_password(request: ApiRequest, body: PasswordReset, staff_id: int) -> StaffMember:
    """Give somebody a new password, which signs them out everywhere."""
    staff = services.set_password(actor=request.actor, staff_id=staff_id, password=body.password)
    _stay_signed_in(request, staff)
    return StaffMember.model_validate(staff)


@api.put("staff/<int:staff_id>/pin/", MANAGER)
def reset_pin(request: ApiRequest, body: PinReset, staff_id: int) -> StaffMember:
    """Give somebody a new PIN."""
    staff = services.set_pin(actor=request.actor, staff_id=staff_id, pin=body.pin)
    return StaffMember.model_validate(staff)


@api.post("staff/<int:staff_id>/unlock/", MANAGER)
def unlock_staff(request: ApiRequest, staff_id: int) -> StaffMember:
    """End a lockout of somebody's password and PIN."""
    services.require_person(request.actor)
    return StaffMember.model_validate(lockout.unlock(actor=request.actor, staff_id=staff_id))


@api.get("me/", *STAFF)
def get_me(request: ApiRequest) -> StaffMember:
    """Who is signed in, or which program holds this token."""
    return StaffMember.model_validate(request.actor)


@api.put("me/password/", *STAFF, once=False)
def change_my_password(request: ApiRequest, body: OwnPassword) -> None:
    """Change your own password. You stay signed in here, and nowhere else."""
    me = request.actor
    _confirm(request, "password", body.current_password, field="current_password")
    _stay_signed_in(
        request, services.set_password(actor=me, staff_id=me.id, password=body.password)
    )


@api.put("me/pin/", *STAFF, once=False)
def change_my_pin(request: ApiRequest, body: OwnPin) -> None:
    """Change your own PIN."""
    me = request.actor
    _confirm(
        request, "password" if me.has_usable_password() else "PIN", body.current, field="current"
    )
    services.set_pin(actor=me, staff_id=me.id, pin=body.pin)


def _confirm(request: ApiRequest, secret: lockout.Secret, given: str, *, field: str) -> None:
    me, place = request.actor, station.place_of(django_request(request.http))
    services.require_person(me)
    if lockout.identify(username=me.username, secret=secret, given=given, place=place) is None:
        raise BadInput.at(field, f"That is not your {secret}.")


def _stay_signed_in(request: ApiRequest, changed: Staff) -> None:
    if changed == request.actor:
        station.stay_signed_in(django_request(request.http), changed)
