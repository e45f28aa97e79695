"""A hall in another process, worked over HTTP as another program would."""

from contextlib import contextmanager
from datetime import date
from uuid import uuid4

import httpx

MANAGER = {"name": "Manager", "username": "manager", "password": "eyes-down-75", "pin": "4711"}
A_BOOK = {"items": {"6-on-regular-book": 1}, "total_cents": 800}


@contextmanager
def browsing(server, page):
    """Gives a way to post from that page, as a person would."""
    with httpx.Client(base_url=server.url, timeout=60) as browser:

        def post(address, **body):
            headers = {"X-CSRFToken": browser.cookies["csrftoken"]}
            return browser.post(f"/api/v1/{address}", json=body, headers=headers).raise_for_status()

        browser.get(page).raise_for_status()
        yield post


def set_up(server, **more):
    """Use the code that `server` printed. Returns a token for every station."""
    code = server.wait_for(r"Set-up code: (\S+)")[1]
    with browsing(server, "/set-up/") as post:
        post("set-up/", code=code, manager=MANAGER, **more)
        roles = ["manager", "cashier", "caller", "paymaster"]
        return post("tokens/", name="Tests", roles=roles).json()["secret"]


class Remote:
    def __init__(self, server, token):
        self.server, self.url = server, server.url
        self._token = token

    def send(self, method, address, body=None, key=None):
        headers = {"Authorization": f"Bearer {self._token}", "Idempotency-Key": key or uuid4().hex}
        url = f"{self.url}/api/v1/{address}"
        return httpx.request(method, url, json=body, headers=headers, timeout=60)

    def get(self, address):
        return self._answer(self.send("GET", address))

    def post(self, address, **body):
        return self._answer(self.send("POST", address, body))

    def health(self):
        return httpx.get(f"{self.url}/healthz", timeout=60)

    def job(self, name):
        return next(job for job in self.get("jobs/") if job["name"] == name)

    def open_session(self, session_type="evening"):
        """Returns its address."""
        today = date.today()  # noqa: DTZ011 - a day either side of the hall's own will do
        opened = self.post("sessions/", session_type=session_type, business_date=str(today))
        return f"sessions/{opened['id']}/"

    def start_game(self, session):
        """Returns the address of the session's first game that has no pre-call."""
        games = self.get(session + "games/")
        first = next(game for game in games if not game["precall_balls"])
        for pot in self.get(session + "pots/"):
            if pot["won_by"] == "lucky_number":
                self.post(session + "indicator/", pot=pot["code"], ball=75)
        self.post(f"games/{first['id']}/start/")
        return f"games/{first['id']}/"

    def _answer(self, response):
        assert response.is_success, response.text
        return response.json()
