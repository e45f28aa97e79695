"""This route serves a pot's control sheet."""

from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import OVERSEERS, PAYMASTER
from verification.prizes.selectors.control_sheets import control_sheet
from verification.prizes.shapes.control_sheets import ControlSheet, SheetPeriod


@api.get("pots/<slug:code>/control-sheet/", PAYMASTER, *OVERSEERS)
def get_control_sheet(request: ApiRequest, query: SheetPeriod, code: str) -> ControlSheet:
    """A pot's opening, additions, payments and closing for each session, beside the ledger."""
    return control_sheet(code, query)
