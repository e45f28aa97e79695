"""This module declares routes under /api/v1/, each with its address, access and schema.

    @api.post("sessions/<int:session_id>/sales/", CASHIER, MANAGER, status=201)
    def sell(request: ApiRequest, body: NewSale, session_id: int) -> Receipt:
        '''The first line is the summary in the API's docs.'''

`body` and `query` are validated from their annotations. The function's name is its operation
id, and the route's name: a template writes `{% url "api:sell" session.id %}`. It returns a shape,
a list of them, None, or an HttpResponse for a file.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, get_type_hints

from django.contrib.auth import get_user_model
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.urls import URLPattern, URLResolver, include, path, re_path
from django.utils.crypto import salted_hmac
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json
from rest_framework.request import Request
from rest_framework.views import APIView

from core import commands, hooks, questions
from core.errors import BadInput
from core.shapes import Approvable, bad_input
from core.web.errors import no_such_address
from core.web.routes import KEY_HEADER, Route
from core.web.view import RouteView

if TYPE_CHECKING:
    # This is django-stubs' name for the model in AUTH_USER_MODEL, which `core` may not import.
    from django.contrib.auth.models import _User as Staff

F = TypeVar("F", bound=Callable[..., Any])
S = TypeVar("S", bound=BaseModel)

BUSIEST = ("games/<int:game_id>/balls/", "sessions/<int:session_id>/sales/")
PREFIX = "api/v1/"
UPLOAD_BYTES = 64 * 2**20


@dataclass(frozen=True)
class ApiRequest:
    http: Request
    approver: "Staff | None" = None

    @property
    def actor(self) -> "Staff":
        assert isinstance(self.http.user, get_user_model())
        return self.http.user

    @property
    def file(self) -> "UploadedFile[bytes]":
        upload = self.http.FILES.get("file")
        if not isinstance(upload, UploadedFile):
            raise BadInput.at("file", "Choose a file.")
        return upload


ROUTES: list[Route] = []


def _route(
    method: str,
    address: str,
    *access: str,
    status: int = 200,
    once: bool = True,
    upload: bool = False,
    upload_bytes: int = UPLOAD_BYTES,
    first: Callable[..., None] | None = None,
) -> Callable[[F], F]:
    """Register a function as a route.

    `once=False` stores no answer, for a route whose answer holds a secret or whose failures commit.
    `first` is given the route's arguments before any command begins, to check a player's PIN.
    """

    def register(function: F) -> F:
        hints = get_type_hints(function)
        code = 204 if hints["return"] is type(None) else status
        remembered = once and method != "GET"
        limit = upload_bytes if upload else 0
        route = Route(method, address, access, function, hints, code, remembered, limit, first)
        ROUTES.append(route)
        return function

    return register


get = partial(_route, "GET")
post = partial(_route, "POST")
put = partial(_route, "PUT")
patch = partial(_route, "PATCH")
delete = partial(_route, "DELETE")


def read_query(shape: type[S], parameters: dict[str, Any]) -> S:
    """Validate a query. A blank parameter counts as left out, since filter forms send those."""
    try:
        return shape.model_validate({key: text for key, text in parameters.items() if text != ""})
    except ValidationError as error:
        raise bad_input(error) from error


def _read_body(route: Route, request: Request) -> BaseModel:
    shape: type[BaseModel] = route.hints["body"]
    if route.upload:
        fields: dict[str, Any] = request.POST.dict()
        if "approval.pin" in fields:
            fields["approval"] = {
                part: fields.pop(f"approval.{part}", "") for part in ("username", "pin")
            }
        return read_query(shape, fields)
    try:
        return shape.model_validate_json(request.body or b"{}")
    except ValidationError as error:
        raise bad_input(error) from error


def check_key(key: str) -> None:
    if len(key) > 100 or not key.isprintable():
        raise BadInput("bad_input", f"An {KEY_HEADER} is at most 100 printable characters.")


def _fingerprint(request: Request, route: Route, body: BaseModel | None) -> str:
    """Hash a request, to tell a repeat from another request under the same key.

    The hash is keyed, so that a PIN or a name in the body cannot be found from it by guessing.
    """
    sent = body.model_dump(mode="json", exclude={"approval"}) if body else None
    content = hashlib.sha256()
    if route.upload and (upload := request.FILES.get("file")):
        for chunk in upload.chunks():
            content.update(chunk)
        upload.seek(0)
    asked = [request.user.pk, route.method, request.get_full_path(), sent, content.hexdigest()]
    text = json.dumps(asked, sort_keys=True)
    return salted_hmac("idempotency", text, algorithm="sha256").hexdigest()


def _respond(route: Route, request: Request, arguments: dict[str, Any]) -> HttpResponse:
    if "query" in route.hints:
        arguments["query"] = read_query(route.hints["query"], request.query_params.dict())
    body = None
    if "body" in route.hints:
        body = arguments["body"] = _read_body(route, request)
    approver = None
    if isinstance(body, Approvable) and body.approval:
        approver = hooks.check_approval(request, body.approval)
    if route.first:
        with hooks.limit_wrong_tries(request):
            route.first(**arguments)
    run = partial(route.function, ApiRequest(request, approver), **arguments)
    if route.sends_a_file:
        response: HttpResponse = run()
        response.setdefault("Cache-Control", "no-store")
        return response
    if route.once:
        key = request.headers.get(KEY_HEADER, "")
        check_key(key)
        fingerprint = _fingerprint(request, route, body) if key else ""
        answer = commands.answer_once(
            lambda: to_json(run()).decode(),
            key=key,
            fingerprint=fingerprint,
            sender=str(request.user.pk),
        )
    else:
        answer = to_json(run()).decode()
    return HttpResponse(
        "" if route.status == 204 else answer,
        content_type="application/json",
        status=route.status,
        headers={"Cache-Control": "no-store"},
    )


def _handler(route: Route) -> Callable[..., HttpResponse]:
    def handle(_view: APIView, request: Request, **arguments: Any) -> HttpResponse:
        with questions.asking(request.headers.get(questions.HEADER)):
            return _respond(route, request, arguments)

    return handle


def _view(routes: list[Route]) -> Callable[..., Any]:
    members: dict[str, Any] = {route.method.lower(): _handler(route) for route in routes}
    members |= {
        "routes": {route.method: route for route in routes},
        "access_by_method": {route.method: route.access for route in routes},
        "http_method_names": [route.method.lower() for route in routes],
    }
    view: type[APIView] = type(routes[0].function.__name__, (RouteView,), members)
    return view.as_view()


def urlpatterns() -> list[URLPattern | URLResolver]:
    """Give each route a pattern that bears its name, in the namespace "api"."""
    by_address = defaultdict(list)
    # After the busiest come fixed addresses, so that no pattern takes one for its own.
    for route in sorted(
        ROUTES, key=lambda each: (each.address not in BUSIEST, "<" in each.address)
    ):
        by_address[route.address].append(route)
    # Django tries each pattern in turn, so they are grouped by the first word of the address.
    groups: dict[str, list[URLPattern]] = defaultdict(list)
    for address, routes in by_address.items():
        # Django serves an address from the first pattern that matches, so one view has to
        # answer all of its methods.
        view = _view(routes)
        start = address[: address.find("/") + 1]
        rest = address.removeprefix(start)
        groups[start] += [path(rest, view, name=route.name) for route in routes]
    patterns = [path(start, include(group)) for start, group in groups.items()]
    return [path(PREFIX, include((patterns, "api"))), re_path(r"^api/", no_such_address)]
