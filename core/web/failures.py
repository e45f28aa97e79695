"""This module draws the page for an uncaught error."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string


def server_error(_request: HttpRequest) -> HttpResponse:
    """Draw the error page without the request, so that no query is made of a failed database."""
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        return HttpResponse(render_to_string("hall/database_down.html"), status=503)
    return HttpResponse(render_to_string("500.html"), status=500)
