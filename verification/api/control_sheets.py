from hall.roles import OVERSEERS, PAYMASTER
from hall.web import api
from hall.web.api import ApiRequest
from verification.selectors.control_sheets import control_sheet
from verification.shapes.control_sheets import ControlSheet, SheetPeriod


@api.get("pots/<slug:code>/control-sheet/", PAYMASTER, *OVERSEERS)
def get_control_sheet(request: ApiRequest, query: SheetPeriod, code: str) -> ControlSheet:
    """A pot's opening, additions, payments and closing for each session, beside the ledger."""
    return control_sheet(code, query)
