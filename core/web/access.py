"""This module says who may use a route. One that does not say is closed."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from rest_framework.permissions import BasePermission
from rest_framework.request import Request

if TYPE_CHECKING:
    from rest_framework.views import APIView

ANYONE = "anyone"
PLAYER = "player"  # A paired device. It is no role that staff can hold.


def admits(access: Collection[str], user: object) -> bool:
    return ANYONE in access or any(role in access for role in getattr(user, "roles", ()))


def could_exist(address_parts: Iterable[object]) -> bool:
    """Say whether the ids and codes in an address are ones that the database could hold."""
    return not any(
        part > 2**53 if isinstance(part, int) else "\0" in str(part) for part in address_parts
    )


class RouteAccess(BasePermission):
    def has_permission(self, request: Request, view: "APIView") -> bool:
        by_method = getattr(view, "access_by_method", {})
        return admits(by_method.get(request.method, ()), request.user)
