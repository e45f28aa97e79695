"""This module looks up the hall's barcodes. The browser has the same patterns in `codes.js`."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from django.urls import reverse

from core.errors import NotFound
from core.web.access import admits
from floor.scans.shapes import PrintedCode
from hall.staff.models import Staff
from hall.web.pages import PAGES
from refunds.selectors.refunds import get_refund
from sales.accounts.selectors.players import account_coded
from sales.till.selectors.receipts import get_sale
from verification.prizes.selectors.prizes import get_prize


class CodeKind(NamedTuple):
    name: Literal["receipt", "refund", "prize", "account"]
    shape: str
    page: str
    find: Callable[[str], object]


KINDS = (
    CodeKind("receipt", r"R([0-9]{6,12})", "receipt", get_sale),
    CodeKind("refund", r"RF([0-9]{6,12})", "refund_slip", lambda digits: get_refund(int(digits))),
    CodeKind("prize", r"P([0-9]{6,12})", "payout", lambda digits: get_prize(int(digits))),
    CodeKind("account", r"(A[0-9A-Z]{12})", "player_account", account_coded),
)


def look_up_code(code: str, staff: Staff) -> PrintedCode:
    """Return a code's kind and page.

    Someone who may not open the page is not told whether the record exists.
    """
    for kind in KINDS:
        if match := re.fullmatch(kind.shape, code.upper()):
            page = next(each for each in PAGES if each.view.__name__ == kind.page)
            if not admits(page.access, staff):
                return PrintedCode(kind=kind.name, page=None)
            kind.find(match[1])
            address = reverse(kind.page, args=[match[1].lstrip("0")])
            return PrintedCode(kind=kind.name, page=address)
    raise NotFound("not_a_code", "Not a code of this hall.")
