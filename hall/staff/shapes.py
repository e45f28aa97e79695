"""These are the API's requests and answers for staff, sign-ins and tokens."""

import re
from datetime import datetime
from functools import cache
from typing import Annotated

from django.contrib.auth.password_validation import CommonPasswordValidator
from pydantic import AfterValidator, Field

from core.shapes import Answer, Input, Name
from core.versions import QuotedVersion
from hall.staff.roles import Role


@cache
def _common_passwords() -> set[str]:
    return CommonPasswordValidator().passwords


def check_new_password(password: str) -> str:
    if len(password) < 8:
        raise ValueError("Use at least 8 characters.")
    if password.lower() in _common_passwords():
        raise ValueError("That password is too easy to guess. Try three unrelated words.")
    return password


def _check_pin(pin: str) -> str:
    if not re.fullmatch("[0-9]{4,8}", pin):
        raise ValueError("A PIN is 4 to 8 digits.")
    return pin


def _check_username(username: str) -> str:
    if not re.fullmatch("[a-z0-9][a-z0-9._-]*", username.lower()):
        raise ValueError("Use letters, digits, dots and dashes, with no spaces.")
    return username.lower()


Typed = Annotated[str, Field(min_length=1, max_length=200)]
Username = Annotated[str, Field(min_length=1, max_length=40), AfterValidator(_check_username)]
Password = Annotated[Typed, AfterValidator(check_new_password)]
Pin = Annotated[Typed, AfterValidator(_check_pin)]
Roles = Annotated[list[Role], Field(min_length=1, max_length=len(Role))]
NextPage = Annotated[str | None, Field(max_length=2_000)]


class PasswordSignIn(Input):
    username: Typed
    password: Typed
    next: NextPage = None


class PinSignIn(Input):
    username: Typed
    pin: Typed
    next: NextPage = None


class PracticeSignIn(Input):
    role: Role


class NewStaff(Input):
    username: Username
    name: Name
    roles: Roles
    password: Password | None = None
    pin: Pin | None = None


class StaffChange(Input):
    name: Name | None = None
    roles: Roles | None = None
    is_active: bool | None = None
    version: QuotedVersion = None


class PasswordReset(Input):
    password: Password


class PinReset(Input):
    pin: Pin


class OwnPassword(PasswordReset):
    current_password: Typed


class OwnPin(PinReset):
    current: Typed = Field(description="Your password, or your present PIN if you have none.")


class NewToken(Input):
    name: Name
    roles: Roles


class NewHall(Input):
    name: Name
    time_zone: Typed
    jurisdiction: Typed


class FirstManager(Input):
    username: Username
    name: Name
    password: Password
    pin: Pin


class SetUp(Input):
    code: Typed
    hall: NewHall | None = None
    manager: FirstManager


class StaffMember(Answer):
    id: int
    username: str
    name: str
    roles: list[Role]
    is_active: bool
    version: str


class StaffStanding(StaffMember):
    has_password: bool
    has_pin: bool
    locked_out: bool
    last_login: datetime | None


class Welcome(Answer):
    staff: StaffMember
    go_to: str


class ApiToken(Answer):
    id: int
    program: StaffMember
    keeper: StaffMember = Field(description="The manager with whom it ends.")
    ends_with: str
    issued_at: datetime
    revoked_at: datetime | None


class IssuedToken(Answer):
    token: ApiToken
    secret: str
