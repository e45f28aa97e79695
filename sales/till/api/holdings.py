"""This route tells a till what one player already holds."""

from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import CASHIER, MANAGER
from sales.accounts.selectors.players import account_coded, standing_purchases
from sales.till.selectors.receipts import receipt_number, standing_sales
from sales.till.selectors.terms import held_on, lines_of_player, tradable
from sales.till.shapes.sales import PlayerHoldings, PlayerQuery
from sessions.selectors.sessions import get_session


@api.get("sessions/<int:session_id>/holdings/", CASHIER, MANAGER)
def get_holdings(request: ApiRequest, query: PlayerQuery, session_id: int) -> PlayerHoldings:
    """What the holder of a receipt or an account has, which decides later prices and needs."""
    session = get_session(session_id)
    account_id = account_coded(query.account).id if query.account else None
    if query.receipt:
        shown = standing_sales(session.id, [receipt_number(query.receipt)])
    else:
        shown = list(standing_purchases(account_id).filter(session=session)) if account_id else []
    lines = lines_of_player(shown, account_id)
    return PlayerHoldings(
        held=held_on(lines), tradable=held_on(tradable(lines, electronic=bool(account_id)))
    )
