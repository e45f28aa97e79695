from floor.selectors.codes import look_up_code
from floor.shapes.codes import PrintedCode
from hall.roles import STAFF
from hall.web import api
from hall.web.api import ApiRequest


@api.get("codes/<str:code>/", *STAFF)
def get_code(request: ApiRequest, code: str) -> PrintedCode:
    """What a barcode names: a receipt, a refund slip, a prize slip or a player's account."""
    return look_up_code(code, request.actor)
