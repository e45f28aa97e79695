"""Routes under /api/v1/. One decorator gives a function its address, access and schema.

    @api.post("sessions/<int:session_id>/sales/", CASHIER, MANAGER, status=201)
    def sell(request: ApiRequest, body: NewSale, session_id: int) -> Receipt:
        '''The first line is the summary in the API's docs.'''

`body` and `query` are validated from their annotations. The function's name is its operation
id. It returns a shape, a list of them, None, or an HttpResponse for a file.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, get_type_hints

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.urls import URLPattern, path
from django.utils.crypto import salted_hmac
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json
from rest_framework.request import Request
from rest_framework.views import APIView

from hall import runner
from hall.errors import BadInput
from hall.models import Staff
from hall.services.approvals import check_pin
from hall.shapes.base import Approvable, bad_input
from hall.web.access import ANYONE
from hall.web.errors import Error

F = TypeVar("F", bound=Callable[..., Any])
S = TypeVar("S", bound=BaseModel)

PREFIX = "api/v1/"
KEY_HEADER = "Idempotency-Key"


@dataclass(frozen=True)
class ApiRequest:
    http: Request
    approver: Staff | None = None

    @property
    def actor(self) -> Staff:
        assert isinstance(self.http.user, Staff)
        return self.http.user

    @property
    def file(self) -> UploadedFile:
        upload = self.http.FILES.get("file")
        if not isinstance(upload, UploadedFile):
            raise BadInput.at("file", "Choose a file.")
        return upload


@dataclass(frozen=True)
class Route:
    method: str
    address: str
    access: tuple[str, ...]
    function: Callable[..., Any]
    hints: dict[str, Any]
    status: int
    once: bool
    upload: bool


ROUTES: list[Route] = []


def _route(
    method: str,
    address: str,
    *access: str,
    status: int = 200,
    once: bool = True,
    upload: bool = False,
) -> Callable[[F], F]:
    """`once=False` stores no answer: for one with a secret in it, or whose failures commit."""

    def register(function: F) -> F:
        hints = get_type_hints(function)
        code = 204 if hints["return"] is type(None) else status
        remembered = once and method != "GET"
        ROUTES.append(Route(method, address, access, function, hints, code, remembered, upload))
        return function

    return register


get = partial(_route, "GET")
post = partial(_route, "POST")
put = partial(_route, "PUT")
patch = partial(_route, "PATCH")
delete = partial(_route, "DELETE")


def read_query(shape: type[S], parameters: dict[str, Any]) -> S:
    """A blank parameter is one left out, as a filter form sends it."""
    try:
        return shape.model_validate({key: text for key, text in parameters.items() if text != ""})
    except ValidationError as error:
        raise bad_input(error) from error


def _read_body(route: Route, request: Request) -> BaseModel:
    shape: type[BaseModel] = route.hints["body"]
    if route.upload:
        return read_query(shape, request.POST.dict())
    try:
        return shape.model_validate_json(request.body or b"{}")
    except ValidationError as error:
        raise bad_input(error) from error


def _fingerprint(request: Request, route: Route, body: BaseModel | None) -> str:
    """Keyed, so that a PIN or a name in the body cannot be found from it by guessing."""
    sent = body.model_dump(mode="json", exclude={"approval"}) if body else None
    upload = request.FILES.get("file") if route.upload else None
    content = upload and hashlib.sha256(b"".join(upload.chunks())).hexdigest()
    if upload:
        upload.seek(0)
    text = json.dumps([request.user.pk, route.method, request.path, sent, content], sort_keys=True)
    return salted_hmac("idempotency", text, algorithm="sha256").hexdigest()


def _respond(route: Route, request: Request, arguments: dict[str, Any]) -> HttpResponse:
    if "query" in route.hints:
        arguments["query"] = read_query(route.hints["query"], request.query_params.dict())
    body = None
    if "body" in route.hints:
        body = arguments["body"] = _read_body(route, request)
    approver = None
    if isinstance(body, Approvable) and body.approval:
        approver = check_pin(username=body.approval.username, pin=body.approval.pin)
    run = partial(route.function, ApiRequest(request, approver), **arguments)
    if route.hints["return"] is HttpResponse:
        response: HttpResponse = run()
        return response
    if route.once:
        key = request.headers.get(KEY_HEADER, "")
        if len(key) > 100 or not key.isprintable():
            raise BadInput("bad_input", f"An {KEY_HEADER} is at most 100 printable characters.")
        fingerprint = _fingerprint(request, route, body) if key else ""
        answer = runner.answer_once(
            lambda: to_json(run()).decode(), key=key, fingerprint=fingerprint
        )
    else:
        answer = to_json(run()).decode()
    return HttpResponse(
        "" if route.status == 204 else answer,
        content_type="application/json",
        status=route.status,
        headers={"Cache-Control": "no-store"},
    )


def _parameters(route: Route) -> list[OpenApiParameter]:
    parameters = []
    if "query" in route.hints:
        schema = route.hints["query"].model_json_schema()
        parameters += [
            OpenApiParameter(name, each, required=name in schema.get("required", ()))
            for name, each in schema["properties"].items()
        ]
    if route.once:
        purpose = "Send the same key again after a lost answer: the work is done once."
        parameters.append(OpenApiParameter(KEY_HEADER, str, "header", description=purpose))
    return parameters


def _request_schema(route: Route) -> Any:
    shape = route.hints.get("body")
    if not route.upload:
        return shape and {"application/json": shape}
    fields = shape.model_json_schema()["properties"] if shape else {}
    fields["file"] = {"type": "string", "format": "binary"}
    return {"multipart/form-data": {"type": "object", "properties": fields, "required": ["file"]}}


def _handler(route: Route) -> Callable[..., HttpResponse]:
    def handle(_view: APIView, request: Request, **arguments: Any) -> HttpResponse:
        return _respond(route, request, arguments)

    answer = route.hints["return"]
    success: dict[Any, Any] = (
        {(200, "*/*"): OpenApiTypes.BINARY}
        if answer is HttpResponse
        else {route.status: None if route.status == 204 else answer}
    )
    summary, _, more = (route.function.__doc__ or "").partition("\n")
    return extend_schema(
        operation_id=route.function.__name__,
        summary=summary,
        description=f"{' '.join(more.split())}\n\nOpen to: {', '.join(route.access)}.".strip(),
        tags=[route.function.__module__.rpartition(".")[2].replace("_", " ")],
        request=_request_schema(route),
        parameters=_parameters(route),
        responses={**success, "default": Error},
        auth=[] if ANYONE in route.access else None,
    )(handle)


def urlpatterns() -> list[URLPattern]:
    by_address = defaultdict(list)
    for route in ROUTES:
        by_address[route.address].append(route)
    patterns = []
    for address, routes in by_address.items():
        members: dict[str, Any] = {route.method.lower(): _handler(route) for route in routes}
        members["access_by_method"] = {route.method: route.access for route in routes}
        members["http_method_names"] = [route.method.lower() for route in routes]
        view: type[APIView] = type(routes[0].function.__name__, (APIView,), members)
        patterns.append(path(PREFIX + address, view.as_view()))
    return patterns
