"""This gate checks that each request is for this hall, and that no secret is on plain HTTP."""

import json
import re
from collections.abc import Awaitable, Callable, MutableMapping
from ipaddress import ip_address
from typing import Any
from urllib.parse import quote, urlencode

from django.conf import settings

from core.errors import BadInput, NotAllowed, Refusal
from core.web.errors import error_body
from hall.staff.credentials import TOKEN_PREFIX
from hall.web.arrival import ARRIVAL, Arrival, Site
from hall.web.names import LOOPBACK, name_in, names_are_listed

Message = MutableMapping[str, Any]
Send = Callable[[Message], Awaitable[None]]
Headers = list[tuple[bytes, bytes]]

TRUST_PAGE = "/trust/"
# Another machine may ask only for these on plain HTTP. None takes or gives a PIN or a name.
IN_CLEAR = re.compile(
    r"/(static/.*|healthz|favicon\.ico|guide\.pdf|(trust|monitor|guide|play)(/.*)?)"
    r"|/ws/(hall|camera)/"
    r"|/api/v1/((snapshot|prices|schema|games/\d+/patterns)/|play/(?!exclusion/).*)"
)


def _from_this_pc(scope: Message, name: str) -> bool:
    if settings.IN_CONTAINER and name in LOOPBACK:
        return True  # Only a browser on the container's host calls it that.
    try:
        return ip_address(scope["client"][0]).is_loopback and scope["server"][0] in LOOPBACK
    except (ValueError, TypeError):
        return False


class Gate:
    def __init__(self, application: Any, site: Site) -> None:
        self._application = application
        self._site = site

    async def __call__(self, scope: Message, receive: Any, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._application(scope, receive, send)
            return
        name = name_in(dict(scope["headers"]).get(b"host", b"127.0.0.1").decode("latin1"))
        encrypted = scope["scheme"] in ("https", "wss")
        by_own_https = encrypted and scope["server"][1] == self._site.https_port
        # A proxy answers only to its own names. With BINGOHALL_HTTPS, Django redirects plain HTTP.
        by_proxy = settings.HTTPS or (encrypted and not by_own_https)
        in_clear = not (encrypted or by_proxy or _from_this_pc(scope, name))
        scope[ARRIVAL] = Arrival(self._site, in_clear, by_own_https)

        if (names_are_listed() or not by_proxy) and not await self._site.own.admit(name):
            message = "This hall does not go by that name. Use the address on the server's screen, "
            message += "or add the name to BINGOHALL_ALLOWED_HOSTS."
            await _refuse(scope, send, BadInput("unknown_host", message))
        elif not in_clear:
            await self._application(scope, receive, _securing_cookies(send) if encrypted else send)
        elif IN_CLEAR.fullmatch(scope["path"]) and not _bears_staff_token(scope["headers"]):
            scope["headers"] = _without(b"cookie", scope["headers"])
            await self._application(scope, receive, _dropping_cookies(send))
        elif scope.get("method") in ("GET", "HEAD") and not scope["path"].startswith("/api/"):
            await _send_to_trust_page(scope, send)
        else:
            where = self._site.https_url(name) if self._site.https_port else "HTTPS"
            message = f"Others could read that on the network, so it is refused. Use {where}."
            await _refuse(scope, send, NotAllowed("https_needed", message))


def _bears_staff_token(headers: Headers) -> bool:
    start = f"bearer {TOKEN_PREFIX}".encode()
    return any(key == b"authorization" and text.lower().startswith(start) for key, text in headers)


def _without(unwanted: bytes, headers: Headers) -> Headers:
    return [(key, text) for key, text in headers if key.lower() != unwanted]


def _dropping_cookies(send: Send) -> Send:
    async def send_without_cookies(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = _without(b"set-cookie", message["headers"])
        await send(message)

    return send_without_cookies


def _securing_cookies(send: Send) -> Send:
    """Mark a response's cookies Secure. Django's setting would mark them on loopback's HTTP too."""

    def secured(key: bytes, text: bytes) -> bytes:
        unmarked = key.lower() == b"set-cookie" and b"; Secure" not in text
        return text + b"; Secure" if unmarked else text

    async def send_with_secure_cookies(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [(key, secured(key, text)) for key, text in message["headers"]]
        await send(message)

    return send_with_secure_cookies


async def _answer(send: Send, status: int, header: tuple[bytes, bytes], body: bytes = b"") -> None:
    headers = [header, (b"content-length", b"%d" % len(body)), (b"cache-control", b"no-store")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def _send_to_trust_page(scope: Message, send: Send) -> None:
    query = scope["query_string"].decode("latin1")
    wanted = quote(scope["path"]) + (query and f"?{query}")
    await _answer(send, 302, (b"location", f"{TRUST_PAGE}?{urlencode({'next': wanted})}".encode()))


async def _refuse(scope: Message, send: Send, refusal: Refusal) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
    elif scope["path"].startswith("/api/"):
        body = json.dumps(error_body(refusal)).encode()
        await _answer(send, refusal.status, (b"content-type", b"application/json"), body)
    else:
        plain = (b"content-type", b"text/plain; charset=utf-8")
        await _answer(send, refusal.status, plain, refusal.message.encode())
