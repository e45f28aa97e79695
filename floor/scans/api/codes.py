"""This route says which record a barcode names."""

from core.web import api
from core.web.api import ApiRequest
from floor.scans.selectors import look_up_code
from floor.scans.shapes import PrintedCode
from hall.staff.roles import STAFF


@api.get("codes/<str:code>/", *STAFF)
def get_code(request: ApiRequest, code: str) -> PrintedCode:
    """What a barcode names: a receipt, a refund slip, a prize slip or a player's account."""
    return look_up_code(code, request.actor)
