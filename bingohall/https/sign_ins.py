"""This middleware keeps a cookie that was sent on plain HTTP from working on HTTPS."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from hall.web.arrival import arrival

_BEGUN_ON_HTTPS = "begun_on_https"


class SignInsBegunOnHttps(MiddlewareMixin):
    """This ends a sign-in that was begun on plain HTTP, since anyone may have read its cookie."""

    def process_request(self, request: HttpRequest) -> None:
        has_cookie = settings.SESSION_COOKIE_NAME in request.COOKIES
        if has_cookie and arrival(request).by_own_https and _BEGUN_ON_HTTPS not in request.session:
            request.session.flush()

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if arrival(request).by_own_https and request.session.modified and request.session.keys():
            request.session[_BEGUN_ON_HTTPS] = True
        return response
