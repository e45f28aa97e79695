"""This middleware closes every page to those whom it does not name, and shows refusals."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin

from core.errors import Refusal
from core.web.access import admits, could_exist
from hall.staff.selectors import has_a_manager
from hall.staff.station import locked_by

SET_UP = "/set-up/"
BEFORE_SET_UP = (SET_UP, "/api/", "/healthz", "/trust/")


class ClosedByDefault(MiddlewareMixin):
    """This lets a request through only to a view that names who may use it."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], _args: Any, parts: dict[str, Any]
    ) -> HttpResponse | None:
        if hasattr(getattr(view, "cls", None), "access_by_method"):
            return None  # The API checks for itself, once it has read any token.
        if _awaits_set_up(request):
            return redirect(SET_UP)
        if admits(getattr(view, "access", ()), request.user):
            if not could_exist(parts.values()):
                raise Http404
            return None
        if request.user.is_authenticated:
            if request.headers.get("HX-Request"):
                # They have lost the role, so the page that is still open must go too.
                return HttpResponse(status=403, headers={"HX-Refresh": "true"})
            raise PermissionDenied
        return ask_who_it_is(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        return render(request, "hall/refused.html", {"refusal": error}, status=error.status)


def _awaits_set_up(request: HttpRequest) -> bool:
    if request.path.startswith(BEFORE_SET_UP) or request.user.is_authenticated:
        return False
    return not has_a_manager()


def ask_who_it_is(request: HttpRequest) -> HttpResponse:
    door = "/switch/" if locked_by(request) else "/sign-in/"
    if request.headers.get("HX-Request"):
        # A live fragment would swap the sign-in page into itself, or keep showing old figures.
        return HttpResponse(status=401, headers={"HX-Refresh": "true"})
    return redirect_to_login(request.get_full_path(), door)
