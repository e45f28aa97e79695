"""This module turns every error into the API's one error shape."""

import logging
from typing import Any

from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions
from rest_framework.response import Response

from core.errors import BadInput, NotAllowed, NotFound, Refusal, TooFast, TooLarge
from core.shapes import Answer
from core.web.access import ANYONE

logger = logging.getLogger(__name__)


class Problem(Answer):
    code: str
    message: str
    fields: dict[str, str]
    details: dict[str, Any]


class Error(Answer):
    error: Problem


def _with_status(status: int, code: str, message: str) -> Refusal:
    refusal = Refusal(code, message)
    refusal.status = status
    return refusal


def as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case exceptions.NotAuthenticated():
            return _with_status(401, "sign_in_needed", "Sign in first.")
        case exceptions.AuthenticationFailed():
            return _with_status(401, "bad_token", "That token is not known, or has been revoked.")
        case exceptions.PermissionDenied():
            return NotAllowed("not_allowed", "Your role does not allow that. Ask a manager.")
        case Http404() | exceptions.NotFound():
            return NotFound("not_found", "There is nothing at that address.")
        case exceptions.Throttled():
            return TooFast("too_fast", "Too many tries. Wait a minute.")
        case RequestDataTooBig():
            return TooLarge("too_large", "That is too much to send at once.")
        case exceptions.ParseError() | SuspiciousOperation():
            return BadInput("bad_input", "That request cannot be read.")
        case exceptions.APIException():
            return _with_status(error.status_code, error.default_code, str(error.detail))
        case OperationalError() | InterfaceError():
            logger.error("The database refused a request", exc_info=error)
            return _with_status(
                503,
                "database_unavailable",
                "The hall's records cannot be reached, or the disk is full. Tell a manager.",
            )
    logger.error("A request failed", exc_info=error)
    return _with_status(500, "server_error", "Something went wrong. Nothing was changed.")


def error_body(refusal: Refusal) -> dict[str, Any]:
    return Error(error=Problem.model_validate(refusal)).model_dump(mode="json")


def error_response(error: Exception, _context: dict[str, Any]) -> Response:
    refusal = as_refusal(error)
    headers = {"Cache-Control": "no-store"}
    if refusal.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if "retry_after_seconds" in refusal.details:
        headers["Retry-After"] = str(refusal.details["retry_after_seconds"])
    return Response(error_body(refusal), status=refusal.status, headers=headers)


@csrf_exempt
def no_such_address(_request: HttpRequest) -> JsonResponse:
    return JsonResponse(error_body(as_refusal(Http404())), status=404)


no_such_address.access = (ANYONE,)  # type: ignore[attr-defined]
