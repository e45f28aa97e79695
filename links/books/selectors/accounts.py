"""These selectors say what stands between this hall and each hall that it settles with."""

from collections import Counter
from datetime import date

from ledger import accounts
from links.books.rules.lines import LinkPot
from links.books.selectors.statements import (
    settled_by_game,
    settled_by_ref,
    statements_of,
    unstated_lines,
)
from links.books.shapes import LinkAccount, LinkBooks
from links.halls import HOST
from links.joining.models import Link

STATEMENTS_LISTED = 24
# Every other transfer on a hall's account is a payment, a collection or a write-off.
ON_STATEMENTS = ("linked_game:", "hosted_game:", "link_statement:", "link_accepted:")


def accounts_of(link: Link) -> list[LinkAccount]:
    """Return the host's account with each member, or a member's one account with the host."""
    halls = {hall.number: hall for hall in link.halls.all()}
    stated: Counter[int] = Counter()
    for kept in link.statements.all():
        stated.update({total.hall: total.settles_cents for total in kept.statement.halls})
    found = []
    for number in [each for each in halls if each != HOST] if link.is_host else [link.own_number]:
        account = accounts.link(link.code, number)
        owed = settled_by_ref(account)
        booked = sum(cents for ref, cents in owed.items() if ref.startswith(ON_STATEMENTS))
        # No statement reaches a member that is out of the link, so it goes by its own ledger.
        cents = -stated[number] if link.is_host else stated[number] if link.active else booked
        cleared = booked - owed.total()
        found.append(
            LinkAccount(
                account=account,
                hall=number,
                name=f"{halls[number if link.is_host else HOST].name} ({link.name})",
                stated_cents=cents,
                cleared_cents=cleared,
                due_cents=cents - cleared,
                balance_cents=owed.total(),
                ended=not (link.active and halls[number].active),
            )
        )
    return found


def link_accounts() -> list[LinkAccount]:
    return [account for link in Link.objects.all() for account in accounts_of(link)]


def days_to_state(link: Link) -> list[date]:
    """Return the date of each game, or correction to one, that is on no statement yet."""
    if link.is_host:
        rows = unstated_lines(link)
        return sorted({row.booked_id: row.booked.business_date for row in rows}.values())
    stated: Counter[int] = Counter()
    for kept in link.statements.all():
        stated.update({each.game: each.settles_cents for each in kept.statement.entries})
    booked, games = settled_by_game(link), link.booked_games.values_list("number", "business_date")
    return [day for number, day in games if link.active and booked[number] != stated[number]]


def books_of(link: Link) -> LinkBooks:
    return LinkBooks(
        link_id=link.id,
        name=link.name,
        is_host=link.is_host,
        pot=LinkPot(cents=link.pot_cents, count=link.pot_count),
        accounts=accounts_of(link),
        to_state=days_to_state(link),
        statements=[each for _, each in statements_of(link)[::-1][:STATEMENTS_LISTED]],
    )
