"""This command sets up an account for a visitor who only wants to play."""

from datetime import date

from core import clock
from core.commands import command
from core.errors import TooFast
from demo.robots.cast import Cast
from demo.robots.orders import device_order, shelf_of
from floor.stage.selectors import session_on_stage, the_stage
from hall.details.selectors.hall import the_hall
from sales.accounts.models import PlayerAccount
from sales.accounts.services.dealing import sell_to_account
from sales.accounts.services.players import enrol_player
from sales.accounts.shapes import NewAccount

NAME = "Visitor"
SPENDING_CENTS = 100_00
MOST_A_MINUTE = 30


@command("practice.visitor_seated")
def seat_visitor(*, actor: None = None, cast: Cast, pin_hash: str) -> PlayerAccount:
    """Open an account with money on it, and faces for every game that is still on sale."""
    visitors = PlayerAccount.objects.filter(name__startswith=NAME, opened_by=cast.cashier)
    if visitors.filter(opened_at__gte=clock.now().replace(second=0)).count() >= MOST_A_MINUTE:
        raise TooFast("too_fast", "A lot of visitors have just come in. Try again in a minute.")
    number = PlayerAccount.objects.count() + 1
    details = NewAccount(
        name=f"{NAME} {number}",
        born_on=date(1970, 1, 1),
        pin="0000",
        card_cents=max(SPENDING_CENTS, the_hall().rules.minimum_deposit_cents),
        card_reference=f"V{number}",
    )
    account = enrol_player(actor=cast.cashier, details=details, pin_hash=pin_hash)
    if session := session_on_stage(the_stage()):
        shelf = shelf_of(session, electronic=True)
        order = device_order(shelf, cast.dice("visitor", number), keenness=1)
        if order.items:
            sell_to_account(
                actor=cast.cashier,
                account_id=account.id,
                session_id=session.id,
                from_balance=True,
                items=order.items,
                total_cents=order.total_cents,
                book_seen=not shelf.books,
            )
    return account
