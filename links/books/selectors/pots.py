"""These selectors read a link's pot at its host."""

from links.books.rules.lines import Pot, count_after
from links.joining.models import Link


def pot_balance(link: Link) -> int:
    last = link.pot_moves.last()
    return last.balance_cents if last else 0


def pot_of(link: Link) -> Pot:
    """Return the pot and count for the next game. A game moves them only once it is decided."""
    completed = link.booked_games.exclude(won_on=None)
    last_win = completed.filter(pot_won=True).last()
    unwon = completed.filter(id__gt=last_win.id if last_win else 0).count()
    return Pot(cents=pot_balance(link), count=count_after(link.terms, unwon))
