from collections.abc import Callable
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from hall.errors import Refusal
from hall.web.access import admits


class ClosedByDefault(MiddlewareMixin):
    """Lets a request through only to a view that names who may use it."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *_arguments: Any
    ) -> HttpResponse | None:
        if hasattr(getattr(view, "cls", None), "access_by_method"):
            return None  # The API checks for itself, once it has read any token.
        if admits(getattr(view, "access", ()), request.user):
            return None
        if request.user.is_authenticated:
            raise PermissionDenied
        return redirect_to_login(request.get_full_path())

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        return render(request, "hall/refused.html", {"refusal": error}, status=error.status)
