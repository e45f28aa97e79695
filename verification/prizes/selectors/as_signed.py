"""A new ruling overwrites some facts of a close. These selectors keep them for a signed pack."""

from datetime import datetime
from typing import TypedDict

from django.db.models import QuerySet

from sessions.models import BingoSession
from verification.claims.models import Closing
from verification.prizes.models.prizes import Hold, Prize


class SignedFacts(TypedDict):
    pay_levels: list[tuple[str, int, int]]  # A sum's name, its cents, and what levels changed.
    slips_to_sign: list[int]
    valid_claims: list[int]
    purses_won: list[int]  # These had winners, and were not at the hall's cost.


def facts_to_keep(closing: Closing) -> SignedFacts:
    changed = closing.purses.filter(closing__undone_at=None).exclude(levels_cents=0)
    slips = closing.prizes.exclude(status=Prize.Status.CANCELLED)
    won = closing.purses.filter(at_halls_cost=False).exclude(winners=None)
    return SignedFacts(
        pay_levels=list(changed.values_list("name", "amount_cents", "levels_cents")),
        slips_to_sign=[each.number for each in slips.filter(holds__kind=Hold.Kind.SIGNATURE)],
        valid_claims=[each.id for each in closing.claims.filter(status="valid")],
        purses_won=[each.id for each in won],
    )


def kept_facts(sessions: QuerySet[BingoSession], until: datetime) -> dict[Closing, SignedFacts]:
    """Return the closes that have been judged again since `until`, if that is their signing."""
    closings = Closing.objects.filter(
        part__game__session__in=sessions.filter(closed_at__gte=until), as_signed__isnull=False
    )
    return {each: each.as_signed for each in closings.select_related("part__game__session")}
