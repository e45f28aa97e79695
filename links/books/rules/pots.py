"""These rules say what one game does to a link's pot, and what it costs the host."""

from collections.abc import Sequence
from dataclasses import dataclass

from links.books.rules.lines import Prizes, SettlementLine
from links.terms import LinkTerms


@dataclass(frozen=True)
class PotChange:
    added_cents: int = 0
    paid_cents: int = 0
    # The host stands in for a lost hall's shares, so that the announced prizes stand.
    covered_cents: int = 0


def _owed_late(terms: LinkTerms, line: SettlementLine) -> int:
    """Return the part of what a hall owes that came from sales reported after the lock."""
    locked = terms.shares_of(line.sales_cents - line.late_sales_cents)
    main, pot = line.main_share_cents - locked.main_cents, line.pot_share_cents - locked.pot_cents
    return max(main, 0) + max(pot, 0)


def pot_change(
    terms: LinkTerms,
    prizes: Prizes,
    lines: Sequence[SettlementLine],
    *,
    before: int,
    won_on: int | None,
) -> PotChange:
    """Return what a finished game does to a pot that held `before` cents at the lock.

    No player's money stays with a hall: the pot also takes the shares of late sales, and of a
    main prize that nobody won.
    """
    owed = sum(line.owes_cents for line in lines)
    if won_on is None:
        return PotChange(added_cents=owed)
    added = prizes.pot_cents - before + sum(_owed_late(terms, line) for line in lines)
    return PotChange(
        added_cents=added,
        paid_cents=prizes.pot_cents if prizes.pot_goes(won_on) else 0,
        covered_cents=prizes.main_cents + added - owed,
    )


def shortfall(change: PotChange, *, so_far: int, to_spare: int) -> int:
    """Return what the host makes up, for a game that has `so_far` moved the pot by so much.

    The pot has nothing to spare once a later game has played for it.
    """
    return max(so_far - to_spare - (change.added_cents - change.paid_cents), 0)
