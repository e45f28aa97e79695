"""These template tags give vouchers to any page that shows a session or a debt."""

from django import template
from pydantic_core import to_json

from accounting.expenses.selectors.vouchers import listed_vouchers, vouchers_of
from accounting.expenses.shapes import Debt, ListedVoucher
from sessions.models import BingoSession

register = template.Library()


@register.simple_tag
def session_vouchers(session: BingoSession) -> list[ListedVoucher]:
    return listed_vouchers(vouchers_of(session))


@register.simple_tag
def settlement_values(debt: Debt) -> str:
    """Return the JSON that fills the form with all that is left of a debt."""
    values = debt.model_dump(include={"account", "month"})
    return to_json(values | {"payee": debt.name[:60], "amount_cents": abs(debt.due_cents)}).decode()
