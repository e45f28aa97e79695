"""These inspections check that a link's lines, pot and statements agree with the ledger."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Sum

from core.inspection import inspection
from core.money import dollars
from ledger import accounts
from ledger.selectors import balance
from links.books.models import BookedLine
from links.books.selectors.pots import pot_balance
from links.books.selectors.statements import settled_by_ref
from links.halls import HOST
from links.joining.models import Link
from verification.prizes.models.prizes import Purse


def _lines_of(link: Link) -> list[BookedLine]:
    return list(BookedLine.objects.filter(booked__link=link).select_related("booked"))


@inspection
def link_lines_equal_the_ledger() -> Iterator[str]:
    for link in Link.objects.all():
        rows = _lines_of(link)
        halls = {row.hall for row in rows}
        owed = {hall: settled_by_ref(accounts.link(link.code, hall)) for hall in halls}
        for row in rows:
            sides = [owed[row.hall][row.booked.own_ref]] if row.hall == link.own_number else []
            sides += [-owed[row.hall][row.booked.host_ref]] if link.is_host else []
            for cents in set(sides) - {row.line.settles_cents}:
                yield (
                    f"{link.name}, game {row.booked.number}: hall {row.hall} settles "
                    f"{dollars(row.line.settles_cents)}, but the ledger has {dollars(cents)}."
                )
        if link.is_host and (cents := balance(accounts.link(link.code, HOST))):
            yield f"{link.name}: the host's account with itself holds {dollars(cents)}."


@inspection
def link_pots_equal_the_ledger() -> Iterator[str]:
    for link in Link.objects.filter(own_number=HOST):
        held, booked = pot_balance(link), balance(accounts.link_pot(link.code))
        if {held, link.pot_cents} != {booked}:
            yield (
                f"{link.name}'s pot holds {dollars(held)} and is shown as "
                f"{dollars(link.pot_cents)}, but the ledger has {dollars(booked)}."
            )


@inspection
def link_prizes_are_on_slips() -> Iterator[str]:
    """Check that the ledger holds back only what no winner's slip has yet."""
    for link in Link.objects.all():
        purses = Purse.objects.filter(kind__in=Purse.LINKED, closing__part__game__link=link.code)
        given = dict(purses.values_list("closing__part__game").annotate(Sum("amount_cents")))
        waiting = 0
        for row in _lines_of(link):
            on_slips = given.get(row.booked.game_id, 0)
            if row.hall == link.own_number:
                waiting += sum(row.line.purses) - on_slips if on_slips else row.line.won_cents
            if link.is_host and not row.booked.decided:
                waiting += row.line.owes_cents
        if waiting != (booked := balance(accounts.link_prizes(link.code))):
            yield (
                f"{link.name} has {dollars(waiting)} of prizes on no slip, "
                f"but the ledger holds {dollars(booked)}."
            )


@inspection
def link_statements_equal_their_lines() -> Iterator[str]:
    for link in Link.objects.filter(own_number=HOST):
        stated: Counter[tuple[int, int]] = Counter()
        for kept in link.statements.all():
            stated.update({(e.game, e.hall): e.settles_cents for e in kept.statement.entries})
        for row in _lines_of(link):
            cents = row.as_stated.settles_cents if row.as_stated else 0
            if cents != stated[row.booked.number, row.hall]:
                game = f"{link.name}, game {row.booked.number}"
                yield f"{game}: its statements do not come to hall {row.hall}'s line."
