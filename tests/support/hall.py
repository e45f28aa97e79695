"""The sample hall, worked through its API by the staff who would do each job."""

from datetime import date, datetime, timedelta
from functools import partial
from uuid import uuid4

import pytest
import time_machine
from django.test import Client
from django.utils import timezone
from django.utils.text import slugify

from core.clock import doubt
from core.inspection import find_faults
from demo.samples import catalogue
from hall.details.selectors.hall import the_hall
from hall.details.services.hall import change_house_rules
from hall.staff.roles import STAFF
from hall.staff.services.staff import add_staff, record_sign_in
from tests.support.play import Playing
from tests.support.sample import install_sample

PIN = "4711"
MONDAY = date(2027, 3, 1)


class Refused(AssertionError):
    def __init__(self, status, error):
        super().__init__(f"{status} {error['code']}: {error['message']}")
        self.status, self.code, self.message = status, error["code"], error["message"]
        self.fields, self.details = error["fields"], error["details"]


class refused:
    """`with refused("ball_repeated") as refusal:` fails unless the API refuses with that code."""

    def __init__(self, code=None):
        self.expected = code

    def __enter__(self):
        return self

    def __exit__(self, kind, error, _traceback):
        assert kind, "It was not refused."
        if not isinstance(error, Refused) or error.status >= 500:
            return False
        vars(self).update(vars(error))
        return self.expected in (None, error.code)


class Person:
    """One member of staff at a screen. Addresses are relative to /api/v1/.

    They keep each "are you sure?" in `questions`, and say yes to it while `agrees` is true.
    """

    def __init__(self, staff):
        self.staff = staff
        self.questions = []
        self.agrees = True
        self.is_asked = True
        self._client = Client()
        self._signed_in_at = None

    @property
    def client(self):
        now = timezone.now()
        if self._signed_in_at is None or abs(now - self._signed_in_at) > timedelta(hours=4):
            self._client.force_login(self.staff)
            self._signed_in_at = now
        return self._client

    @property
    def approval(self):
        return {"username": self.staff.username, "pin": PIN}

    def get(self, address, **query):
        return self._answer(self.client.get(f"/api/v1/{address}", query))

    def post(self, address, /, **body):
        return self.send("post", address, body)

    def put(self, address, /, **body):
        return self.send("put", address, body)

    def patch(self, address, /, **body):
        return self.send("patch", address, body)

    def delete(self, address, /, **body):
        return self.send("delete", address, body)

    def send(self, method, address, body, key=None):
        headers = {"Idempotency-Key": key or uuid4().hex}
        if self.is_asked:
            headers["Confirmed"] = "none"
        request = partial(getattr(self.client, method), content_type="application/json")
        while True:
            try:
                return self._answer(request(f"/api/v1/{address}", body, headers=headers))
            except Refused as refusal:
                if refusal.code != "confirmation_needed":
                    raise
                self.questions.append("\n".join([refusal.message, *refusal.details["lines"]]))
                if not self.agrees or refusal.details["question"] in headers["Confirmed"]:
                    raise
                headers["Confirmed"] += f",{refusal.details['question']}"

    def _answer(self, response):
        if response.status_code >= 400:
            raise Refused(response.status_code, response.json()["error"])
        return response.json() if response.content else None


class SampleHall(Playing):
    """`hall.cashier`, `hall.caller` and so on are Persons, whose usernames are their roles."""

    def __init__(self, clock, jurisdiction="ontario"):
        self.clock = clock
        self.jurisdiction = jurisdiction
        self.session = None
        install_sample(jurisdiction)
        self.zone = the_hall().zone
        for role in STAFF:
            setattr(self, role, self.hire(role.value, role.value))

    def hire(self, username, *roles):
        name = username.title()
        return Person(add_staff(actor=None, username=username, name=name, roles=roles, pin=PIN))

    def set_clock(self, day, time_of_day, shift=timedelta()):
        local = datetime.combine(day, time_of_day, self.zone) + shift
        self.clock.move_to(local.timestamp())
        self.confirm_the_date()

    def wait(self, seconds):
        self.clock.shift(seconds)
        self.confirm_the_date()

    def confirm_the_date(self):
        """A manager says that the clock is right, if the hall doubts it."""
        if doubt():
            Person(self.manager.staff).post("clock/")

    def stay_in_use(self, days):
        """Let days pass with the hall used each week, so that it has no date to doubt."""
        for day in range(0, days, 7):
            self.clock.shift(timedelta(days=min(7, days - day)))
            record_sign_in(actor=self.manager.staff, by="password", address="127.0.0.1")

    def open(self, name="Evening", day=MONDAY):
        """Opens it an hour before its start. It becomes `hall.session`."""
        self.set_clock(day, catalogue.STARTS[name], -timedelta(hours=1))
        code = name.lower().replace(" ", "-")
        self.session = self.manager.post("sessions/", session_type=code, business_date=str(day))
        if self.jurisdiction == "alberta":
            witnesses = {"player": "A player", "approval": self.chairperson.approval}
            self.caller.post(self.at("equipment-check/"), **witnesses)
        return self.session

    def close(self):
        """Closes the latest session, skipping its unplayed games."""
        signed = {"reason": "The test is over.", "approval": self.chairperson.approval}
        return self.manager.post(self.at("close/"), **signed)

    def set_rules(self, **changes):
        """House rules, for sessions opened from now on."""
        change_house_rules(actor=None, changes=changes)

    def price(self, product):
        listed = {each["id"]: each for each in self.cashier.get("prices/")["sessions"]}
        offers = listed.get(self.session["id"], {"products": []})["products"]
        return next((each["price_cents"] for each in offers if each["name"] == product), 0)

    def sell(self, product="6 ON Regular Book", quantity=1, **more):
        """One cash sale of one product, by name. It answers with the receipt."""
        total = self.price(product) * quantity
        items = {slugify(product): quantity}
        return self.cashier.post(self.at("sales/"), items=items, total_cents=total, **more)

    def at(self, address=""):
        """An address under the latest session."""
        return f"sessions/{self.session['id']}/{address}"

    def assert_books_are_sound(self):
        assert find_faults() == []


@pytest.fixture
def clock():
    """Monday morning, and standing still until a test moves it."""
    with time_machine.travel(datetime.fromisoformat(f"{MONDAY}T15:00Z"), tick=False) as traveller:
        yield traveller


@pytest.fixture
def hall(db, clock):
    sample = SampleHall(clock)
    yield sample
    sample.assert_books_are_sound()


@pytest.fixture
def alberta(db, clock):
    sample = SampleHall(clock, "alberta")
    yield sample
    sample.assert_books_are_sound()
