"""These selectors say what stands between this hall and each hall that it settles with."""

from collections import Counter
from datetime import date

from core.money import dollars
from ledger import accounts
from ledger.selectors import balances_of
from links.books.rules.lines import LinkPot
from links.books.selectors.statements import (
    settled_by_game,
    settled_by_ref,
    statements_of,
    unstated_lines,
)
from links.books.shapes import LinkAccount, LinkBooks
from links.joining.models import Link, LinkedHall

STATEMENTS_LISTED = 24
# Every other transfer on a hall's account is a payment, a collection or a write-off.
ON_STATEMENTS = ("linked_game:", "hosted_game:", "link_statement:", "link_accepted:")


def _others(link: Link) -> dict[int, LinkedHall]:
    """Return each hall that this one settles with, by the number of the member of the two."""
    host, *members = link.halls.all()
    return {hall.number: hall for hall in members} if link.is_host else {link.own_number: host}


def balances_in_words(link: Link) -> dict[int, str]:
    """Say what would be owed if each member went now, by its number."""
    others = _others(link)
    owed = balances_of(*(accounts.link(link.code, number) for number in others))
    words = {}
    for number, other in others.items():
        cents = owed[accounts.link(link.code, number)]
        who = f"it owes {other.name}" if cents > 0 else f"{other.name} owes it"
        debt = f"{who} {dollars(abs(cents))}" if cents else "nothing is owed either way"
        words[number] = f"By this hall's ledger, {debt}."
    return words


def accounts_of(link: Link) -> list[LinkAccount]:
    """Return the host's account with each member, or a member's one account with the host."""
    stated: Counter[int] = Counter()
    for kept in link.statements.all():
        stated.update({total.hall: total.settles_cents for total in kept.statement.halls})
    found = []
    for number, other in _others(link).items():
        account = accounts.link(link.code, number)
        owed = settled_by_ref(account)
        booked = sum(cents for ref, cents in owed.items() if ref.startswith(ON_STATEMENTS))
        # No statement reaches a member that is out of the link, so both sides go by their ledgers.
        ended = not (link.active and other.active)
        cents = booked if ended else -stated[number] if link.is_host else stated[number]
        cleared = booked - owed.total()
        found.append(
            LinkAccount(
                account=account,
                hall=number,
                name=f"{other.name} ({link.name})",
                stated_cents=cents,
                cleared_cents=cleared,
                due_cents=cents - cleared,
                balance_cents=owed.total(),
                ended=ended,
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
        own = kept.statement.entries_of(link.own_number)
        stated.update({each.game: each.settles_cents for each in own})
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
