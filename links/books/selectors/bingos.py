"""These selectors read a hall's own first bingo in a linked game, and what it was overpaid."""

from collections import Counter
from collections.abc import Iterable

from games.models import Game
from verification.claims.models import Claim
from verification.claims.selectors.claims import shares_due
from verification.prizes.models.prizes import Prize, Purse


def first_winners(game: Game) -> list[Claim]:
    """Return the cards that win the in-hall prize, as things stand."""
    standing = {"purses__closing__part__game": game, "purses__closing__undone_at": None}
    return list(Claim.objects.filter(purses__kind=Purse.Kind.PRIZE, **standing))


def link_winners(game: Game) -> list[Claim]:
    """Return the cards that hold the link's purses here."""
    linked = {"purses__closing__part__game": game, "purses__kind__in": Purse.LINKED}
    return list(Claim.objects.filter(**linked).distinct())


def miscall_cents(game: Game, *, but_for: Iterable[Claim]) -> int:
    """Return what was paid of the link's prizes and is not due, except on a bad card or these."""
    purses = Purse.objects.filter(closing__part__game=game, kind__in=Purse.LINKED)
    overpaid: Counter[int] = Counter()
    for purse in purses.filter(overpaid_cents__gt=0):
        paid = purse.lines.filter(prize__status=Prize.Status.PAID)
        for player, cents in paid.values_list("prize__player", "amount_cents"):
            overpaid[player] += cents
        due = shares_due(purse, game.session.rules)
        overpaid.subtract({player: sum(shares) for player, shares in due.items()})
    bad = Claim.objects.filter(part__game=game, bad_card=True)
    for claim in [*bad, *but_for] if overpaid else ():
        del overpaid[claim.player]
    return (+overpaid).total()
