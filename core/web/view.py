"""This view checks every API request before its route's function sees it."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponseBase
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import MethodNotAllowed
from rest_framework.parsers import FormParser, MultiPartParser
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.views import APIView

from core import hooks
from core.errors import BadInput, TooLarge
from core.timekeeping import needing_the_date
from core.web.access import could_exist
from core.web.routes import Route
from core.web.schema import RouteSchema

# These work while the date is in doubt, so that a manager can get in and confirm it.
AT_ANY_DATE = ("sign-in/", "sign-out/", "switch/", "lock/", "me/", "clock/", "set-up/", "backups/")


class RouteView(APIView):
    routes: dict[str, Route]
    django_request: HttpRequest
    parser_classes = [MultiPartParser, FormParser]  # JSON is read by the route's own shape.
    schema = RouteSchema()

    def get_authenticators(self) -> list[BaseAuthentication]:
        return [authenticator() for authenticator in hooks.authenticators]

    def perform_content_negotiation(
        self, request: Request, force: bool = False
    ) -> tuple[BaseRenderer, str]:
        """Ignore the Accept header: a file is sent as it is, and an error is always JSON."""
        return JSONRenderer(), JSONRenderer.media_type

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.django_request = request
        route = self.routes.get(request.method or "")
        free = route is None or route.method == "GET" or route.address.startswith(AT_ANY_DATE)
        with needing_the_date(not free):
            return super().dispatch(request, *args, **kwargs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        route = self.routes.get(request.method or "")
        if route is None:
            raise MethodNotAllowed(request.method or "")
        super().initial(request, *args, **kwargs)
        if not could_exist(kwargs.values()):
            raise Http404
        _check_size(request, route.upload_bytes or settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


def django_request(request: Request) -> HttpRequest:
    """Return the request that DRF's own wraps, which Django's sign-in and CSRF code need."""
    view: RouteView = (request.parser_context or {})["view"]
    return view.django_request


def _check_size(request: Request, limit: int) -> None:
    length = str(request.META.get("CONTENT_LENGTH") or "0")
    if not length.isdecimal() or len(length) > 18:
        raise BadInput("bad_input", "That request cannot be read.")
    if int(length) > limit:
        raise TooLarge("too_large", f"That is too much to send. The limit is {limit / 2**20:g} MB.")
