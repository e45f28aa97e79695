"""These selectors read a link's pot at its host."""

from datetime import date

from core.errors import Refusal
from links.books.rules.lines import LinkPot, count_after
from links.joining.models import Link


def pot_balance(link: Link) -> int:
    last = link.pot_moves.last()
    return last.balance_cents if last else 0


def pot_of(link: Link) -> LinkPot:
    """Return the pot and count for the next game. A game moves them only once it is decided."""
    completed = link.booked_games.exclude(won_on=None)
    last_win = completed.filter(pot_won=True).last()
    unwon = completed.filter(id__gt=last_win.id if last_win else 0).count()
    return LinkPot(cents=pot_balance(link), count=count_after(link.terms, unwon))


def require_no_game_in_play(link: Link, through: date = date.max) -> None:
    if link.booked_games.filter(decided=False, business_date__lte=through).exists():
        raise Refusal("game_in_play", f"A game of {link.name} has no result yet. Finish it first.")
