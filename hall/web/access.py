"""Who may use a route. One that does not say is closed."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from rest_framework.permissions import BasePermission
from rest_framework.request import Request

if TYPE_CHECKING:
    from rest_framework.views import APIView

ANYONE = "anyone"


def admits(access: Collection[str], user: object) -> bool:
    return ANYONE in access or any(role in access for role in getattr(user, "roles", ()))


class RouteAccess(BasePermission):
    def has_permission(self, request: Request, view: "APIView") -> bool:
        by_method = getattr(view, "access_by_method", {})
        if by_method and request.method not in by_method:
            return True  # It has no handler, so it gets a 405.
        return admits(by_method.get(request.method, ()), request.user)
