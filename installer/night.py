"""This module works a short night at a hall on this machine, as its manager's browser would."""

import json
import ssl
import time
import uuid
from collections.abc import Callable
from datetime import datetime
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar
from zipfile import is_zipfile
from zoneinfo import ZoneInfo

import httpx
from openpyxl import Workbook
from websockets.sync.client import connect

T = TypeVar("T")

PORT, HTTPS_PORT = 8000, 8443
PATIENCE_SECONDS = 240
MANAGER = {"username": "manager", "name": "Gérante", "password": "under the B nine", "pin": "4827"}
CHAIR = {"username": "chair", "pin": "9153"}
BOOK_CENTS = 8_00


def expect(holds: object, what: str) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {what}")
    print(f"ok  {what}", flush=True)


def until(look: Callable[[], T], what: str) -> T:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (seen := look()) and time.monotonic() < deadline:
        time.sleep(0.5)
    expect(seen, what)
    return seen


def is_up(port: int = PORT) -> bool:
    try:
        return httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False).is_success
    except httpx.TransportError:
        return False


class Night:
    def __init__(self) -> None:
        self._browser = httpx.Client(
            base_url=f"http://127.0.0.1:{PORT}",
            timeout=PATIENCE_SECONDS,
            trust_env=False,
            limits=httpx.Limits(max_keepalive_connections=0),
        )
        self._session = self._game = ""
        self._calls: list[int] = []
        self._sales = 0
        self._day = str(datetime.now(ZoneInfo("America/Toronto")).date())

    def _ask(self, method: str, address: str, **content: Any) -> httpx.Response:
        headers = {
            "X-CSRFToken": self._browser.cookies.get("csrftoken") or "",
            "Idempotency-Key": uuid.uuid4().hex,
        }
        answer = self._browser.request(method, f"/api/v1/{address}", headers=headers, **content)
        if not answer.is_success:
            raise SystemExit(f"FAILED: {address} answered {answer.status_code}: {answer.text}")
        return answer

    def get(self, address: str) -> Any:
        return self._ask("GET", address).json()

    def post(self, address: str, **body: Any) -> Any:
        return self._ask("POST", address, json=body).json()

    def set_up(self, code: str) -> None:
        expect("Set-up code" in self._browser.get("/set-up/").text, "the set-up page opens")
        self.post("set-up/", code=code, manager=MANAGER)
        self.post("staff/", name="Chair", roles=["chairperson"], **CHAIR)
        expect(self.get("me/")["name"] == MANAGER["name"], "the installer's code makes a manager")

    def open_session(self) -> None:
        opened = self.post("sessions/", session_type="evening", business_date=self._day)
        self._session = f"sessions/{opened['id']}/"
        self.post(self._session + "indicator/", pot="loonie", ball=75)

    def sell(self) -> None:
        basket = {"items": {"6-on-regular-book": 1}, "total_cents": BOOK_CENTS}
        self._sales += 1
        sale = self.post(self._session + "sales/", **basket)
        expect(sale["number"] == self._sales, f"a sale gets receipt {self._sales}")

    def call(self, ball: int) -> None:
        if not self._game:
            self._game = f"games/{self.get(self._session + 'games/')[0]['id']}/"
            self.post(self._game + "start/")
        with connect(f"ws://127.0.0.1:{PORT}/ws/hall/", proxy=None) as monitor:
            self._calls.append(ball)
            self.post(self._game + "balls/", ball=ball, call_number=len(self._calls))

            def shown() -> bool:
                game = json.loads(monitor.recv(PATIENCE_SECONDS)).get("game")
                return bool(game and game["calls"] == self._calls)

            until(shown, f"a monitor's websocket shows the balls {self._calls}")

    def use_https(self, authority: Path) -> None:
        trust = ssl.create_default_context(cafile=authority)
        answer = httpx.get(f"https://localhost:{HTTPS_PORT}/healthz", verify=trust, trust_env=False)
        expect(answer.is_success, "HTTPS answers with the hall's certificate")

    def report(self) -> None:
        dates = {"from": self._day, "to": self._day}
        for kind, start in {"pdf": b"%PDF", "xlsx": b"PK"}.items():
            made = self._ask("GET", f"reports/sales.{kind}", params=dates).content
            expect(made.startswith(start), f"the sales report is made as {kind}")
        total = f"{self._sales * BOOK_CENTS / 100:.2f}"
        table = self._ask("GET", "reports/sales.csv", params=dates).text
        expect(total in table, f"it shows ${total} of sales")

    def read_a_workbook(self) -> None:
        book, file = Workbook(), BytesIO()
        for row in (["Name", "Roles"], ["Caissière", "cashier"]):
            book.worksheets[0].append(row)
        book.save(file)
        upload = {"file": ("staff.xlsx", file.getvalue())}
        read = self._ask("POST", "lists/staff/preview/", files=upload).text
        expect("Caissière" in read, "a workbook is read")

    def backups(self, reason: str) -> list[str]:
        names = [file["name"] for file in self.get("backups/")["files"]]
        return [name for name in names if name.endswith(f"-{reason}.zip")]

    def back_up(self) -> None:
        self.post("backups/")
        [name] = until(lambda: self.backups("manual"), "a backup is made")
        expect(is_zipfile(BytesIO(self._ask("GET", f"backups/files/{name}").content)), "and saved")

    def keep_a_copy(self, folder: str) -> None:
        choices = {"folder": folder, "keep_days": 14, "keep_months": 12}
        self._ask("PUT", "backups/settings/", json=choices)
        until(lambda: self.get("backups/")["protection"]["copy_current"], "a running copy is kept")

    def close(self) -> None:
        self.post(self._game + "abandon/", reason="Nobody had a bingo.")
        closed = self.post(self._session + "close/", reason="A short night.", approval=CHAIR)
        expect(closed["status"] == "closed", "the session closes")
        until(lambda: not self.get("backups/")["standing"]["waiting"], "its backup is finished")
        expect(self.backups("close"), "and kept")
