"""A bare hall with one member of staff for each role, and browsers that mind CSRF."""

from django.test import Client

from core.audit.models import AuditEntry
from hall.details.services.hall import create_hall
from hall.staff.roles import STAFF
from hall.staff.services.staff import add_staff

PASSWORD = "three plain words"
PIN = "4711"


def found(practice=False):
    return create_hall(
        actor=None,
        name="Test Hall",
        time_zone="America/Toronto",
        jurisdiction="ontario",
        practice=practice,
    )


def hire(username, *roles, password=PASSWORD, pin=PIN):
    name, roles = username.title(), roles or [username]
    return add_staff(
        actor=None, username=username, name=name, roles=roles, password=password, pin=pin
    )


def hire_everyone(**secrets):
    return {role.value: hire(role.value, **secrets) for role in STAFF}


def last_entry():
    return AuditEntry.objects.latest("number")


def code_of(response):
    return response.status_code, response.json()["error"]["code"]


class Station(Client):
    def __init__(self, staff=None, **defaults):
        super().__init__(enforce_csrf_checks=True, **defaults)
        self.cookies["csrftoken"] = "a" * 32
        if staff:
            self.force_login(staff)

    def send(self, method, address, /, **body):
        headers = {"X-CSRFToken": self.cookies["csrftoken"].value}
        request = getattr(self, method)
        return request(f"/api/v1/{address}", body, "application/json", headers=headers)

    def sign_in(self, username, password=PASSWORD, **more):
        return self.send("post", "sign-in/", username=username, password=password, **more)

    def switch(self, username, pin=PIN, **more):
        return self.send("post", "switch/", username=username, pin=pin, **more)

    @property
    def who(self):
        return self.get("/api/v1/me/").json().get("username")
