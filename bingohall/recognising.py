"""This module tells staff and paired devices from guests, before a request gets a thread."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.handlers.asgi import ASGIRequest
from django.db import Error, connections
from django.http import parse_cookie
from django.utils import timezone

from core.network.askers import Asker, AskerKind
from hall.staff.credentials import hash_token
from hall.staff.known_stations import known_station
from hall.staff.models import Token
from hall.staff.station import is_at_the_server
from sales.accounts.models import Device

CHECKED_AGAIN_AFTER_SECONDS = 5


def _credential(headers: dict[bytes, bytes]) -> str:
    """Return a token's hash or a session's key, as the database would have it."""
    scheme, _, secret = headers.get(b"authorization", b"").decode("latin1").partition(" ")
    if scheme.lower() == "bearer":
        return hash_token(secret)
    cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin1"))
    key = cookies.get(settings.SESSION_COOKIE_NAME, "")
    return key if key.isalnum() and len(key) <= 40 else ""


def _look_up(credentials: list[str]) -> dict[str, Asker] | None:
    """Return the real ones among these, or None if the database does not answer."""
    sessions = Session.objects.filter(session_key__in=credentials, expire_date__gt=timezone.now())
    tokens = Token.objects.filter(secret_hash__in=credentials, program__is_active=True)
    devices = Device.objects.filter(token_hash__in=credentials, ended_at=None)
    try:
        staff = [
            *sessions.values_list("session_key", flat=True),
            *tokens.values_list("secret_hash", flat=True),
        ]
        paired = list(devices.values_list("token_hash", "id"))
    except Error:
        connections.close_all()
        return None
    return {each: Asker(AskerKind.STAFF, each) for each in staff} | {
        each: Asker(AskerKind.DEVICE, f"device {device_id}") for each, device_id in paired
    }


def _by_station_or_address(scope: Any) -> Asker:
    request = ASGIRequest({**scope, "method": "GET"}, BytesIO())
    request.META["SERVER_PROTOCOL"] = f"HTTP/{scope.get('http_version')}"
    if known := known_station(request):
        return Asker(AskerKind.STATION, f"station {known.name}")
    at_the_server = request.headers.get("Host") and is_at_the_server(request)
    kind = AskerKind.STATION if at_the_server else AskerKind.GUEST
    return Asker(kind, request.META.get("REMOTE_ADDR", ""))


class Recogniser:
    """This remembers the cookies and tokens that are real, so that a ball waits for no lookup.

    New ones are looked up together, on a thread that does nothing else. However many are made up, a
    real one waits only for the lookup that is running and then its own.
    """

    def __init__(self) -> None:
        self._real: dict[str, tuple[Asker, float]] = {}
        self._wanted: set[str] = set()
        self._next_lookup: asyncio.Task[None] | None = None
        self._one_at_a_time = asyncio.Lock()
        self._thread = ThreadPoolExecutor(1, "recogniser")
        self._closed = False

    def close(self) -> None:
        self._closed = True
        self._thread.submit(connections.close_all)
        self._thread.shutdown()

    async def who(self, scope: Any) -> Asker:
        credential = _credential(dict(scope["headers"]))
        if credential and credential not in self._real:
            await asyncio.shield(self._want(credential))
        if credential not in self._real:
            return _by_station_or_address(scope)
        asker, checked_at = self._real[credential]
        if time.monotonic() - checked_at > CHECKED_AGAIN_AFTER_SECONDS:
            self._real[credential] = asker, time.monotonic()
            # Later, so that the check does not share the processor with this request.
            asyncio.get_running_loop().call_later(0.5, self._check_again, credential)
        return asker

    def _check_again(self, credential: str) -> None:
        if not self._closed:
            self._want(credential)

    def _want(self, credential: str) -> asyncio.Task[None]:
        self._wanted.add(credential)
        self._next_lookup = self._next_lookup or asyncio.create_task(self._look_up_wanted())
        return self._next_lookup

    async def _look_up_wanted(self) -> None:
        async with self._one_at_a_time:
            wanted, self._wanted, self._next_lookup = list(self._wanted), set(), None
            found = await asyncio.wrap_future(self._thread.submit(_look_up, wanted))
            if found is not None:
                for credential in wanted:
                    self._real.pop(credential, None)
                self._real |= {each: (asker, time.monotonic()) for each, asker in found.items()}
