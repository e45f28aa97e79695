"""This middleware names the hall's own websockets in the content security policy."""

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin


class NamesOwnSockets(MiddlewareMixin):
    """Safari before 15.4 does not count a websocket to the page's own host as 'self'."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponseBase:
        is_page = response.get("Content-Type", "").startswith("text/html")
        # A policy has no way to write an IPv6 address.
        if not is_page or (host := request.get_host()).startswith("["):
            return response
        sources = {"connect-src": ["'self'", f"ws://{host}", f"wss://{host}"]}
        # A view may add to these with csp_update, as the page that trusts the hall does.
        return csp_replace(sources)(lambda _request: response)(request)
