"""These rules work out a linked game's prizes, and what each hall owes and is owed for it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field

from core.shapes import Cents, Input
from links.halls import HallNumber
from links.terms import Call, LinkTerms

Cards = Annotated[int, Field(ge=0, le=10_000)]
# The prizes of a whole link may pass the limit on one amount that is typed in.
Sum = Annotated[int, Field(ge=0, le=10**12)]
# A hall that was lost plays `alone` for its own shares of the prizes that were still open. If it
# had heard the pot's count pass, that is only the main prize. If it heard no ball, it refunds.
Footing = Literal["linked", "alone", "alone_past_count", "refunded"]


class LinkPot(Input):
    """This is the pot between games, and the count for the next one."""

    cents: Sum
    count: Call


class Prizes(Input):
    """These are the link's prizes in one game. Once they are announced, they stand."""

    main_cents: Sum
    pot_cents: Sum
    pot_count: Call

    def pot_goes(self, won_on: int | None) -> bool:
        return won_on is not None and won_on <= self.pot_count


class Extras(Input):
    """These are the two sums that a hall may report after the prizes are locked."""

    late_sales_cents: Cents = 0
    miscall_cents: Sum = Field(0, description="Of the link's prizes: paid, and then not due.")


class HallFacts(Input):
    """This is one hall whose sales are in the locked prizes."""

    hall: HallNumber
    sales_cents: Cents = Field(description="As they were locked.")
    cards: Cards = Field(0, description="How many of the link's winning cards are in this hall.")
    named: bool = Field(False, description="The link has named it a winner, now or earlier.")
    footing: Footing = "linked"
    extras: Extras = Extras()


class SettlementLine(Input):
    """This is one hall's money for one game."""

    hall: HallNumber
    footing: Footing = "linked"
    sales_cents: Sum = 0
    late_sales_cents: Sum = Field(0, description="Part of the sales.")
    in_hall_cents: Sum = 0
    # What it owes the link.
    main_share_cents: Sum = 0
    pot_share_cents: Sum = 0
    # What the link owes it.
    cards: Cards = 0
    main_won_cents: Sum = 0
    pot_won_cents: Sum = 0
    miscall_cents: Sum = 0
    # The shares that it played for alone.
    own_main_cents: Sum = 0
    own_pot_cents: Sum = 0

    @property
    def owes_cents(self) -> int:
        return self.main_share_cents + self.pot_share_cents

    @property
    def won_cents(self) -> int:
        return self.main_won_cents + self.pot_won_cents

    @property
    def settles_cents(self) -> int:
        """Return what the hall pays the link. It is negative if the hall receives."""
        return self.owes_cents - self.won_cents - self.miscall_cents

    @property
    def purses(self) -> tuple[int, int]:
        """Return the main prize and the pot that its first bingo takes.

        A player who won both alone and in the link gets the larger of the two.
        """
        won = (self.main_won_cents, self.pot_won_cents)
        return max(won, (self.own_main_cents, self.own_pot_cents), key=sum)


def prizes_for(terms: LinkTerms, sales_cents: Iterable[int], pot: LinkPot) -> Prizes:
    """Return the prizes on each hall's sales. Each hall's share is rounded by itself."""
    shares = [terms.shares_of(cents) for cents in sales_cents]
    return Prizes(
        main_cents=sum(each.main_cents for each in shares),
        pot_cents=pot.cents + sum(each.pot_cents for each in shares),
        pot_count=pot.count,
    )


def count_after(terms: LinkTerms, unwon_games: int) -> int:
    return min(terms.pot_count + terms.pot_count_step * unwon_games, 75)


def divide_between(cents: int, cards: Mapping[int, int]) -> dict[int, int]:
    """Divide a prize between halls by their winning cards, so that the parts add up exactly.

    The odd cents go to the largest remainders, and between equals to the lowest hall number.
    """
    if not (shares := sum(cards.values())):
        return dict.fromkeys(cards, 0)
    parts = {hall: cents * count // shares for hall, count in cards.items()}
    by_remainder = sorted(cards, key=lambda hall: (-(cents * cards[hall] % shares), hall))
    for hall in by_remainder[: cents - sum(parts.values())]:
        parts[hall] += 1
    return parts


def lines_of(
    terms: LinkTerms, prizes: Prizes, halls: Sequence[HallFacts], won_on: int | None
) -> tuple[SettlementLine, ...]:
    """Return each hall's line. `won_on` is the winning call, or None before the link's close."""
    cards = {
        each.hall: each.cards if won_on and each.footing != "refunded" else 0 for each in halls
    }
    main = divide_between(prizes.main_cents, cards)
    pot = divide_between(prizes.pot_cents if prizes.pot_goes(won_on) else 0, cards)
    return tuple(
        _line(terms, each, prizes, cards[each.hall], main[each.hall], pot[each.hall])
        for each in halls
    )


def line_alone(terms: LinkTerms, facts: HallFacts) -> SettlementLine:
    """Return the line of a hall that is cut off, and has not heard that it won in the link."""
    return _line(terms, facts, None, 0, 0, 0)


def _line(
    terms: LinkTerms, facts: HallFacts, prizes: Prizes | None, cards: int, main: int, pot: int
) -> SettlementLine:
    if facts.footing == "refunded":
        return SettlementLine(hall=facts.hall, footing=facts.footing)
    sales = facts.sales_cents + facts.extras.late_sales_cents
    shares = terms.shares_of(sales)
    own_main = shares.main_cents if facts.footing != "linked" else 0
    own_pot = shares.pot_cents if facts.footing == "alone" else 0
    # A lost hall that the link's close had named is settled as usual.
    as_usual = facts.footing == "linked" or cards > 0
    at_stake = prizes.main_cents + prizes.pot_cents if prizes and (as_usual or facts.named) else 0
    return SettlementLine(
        hall=facts.hall,
        footing=facts.footing,
        sales_cents=sales,
        late_sales_cents=facts.extras.late_sales_cents,
        in_hall_cents=shares.in_hall_cents,
        main_share_cents=shares.main_cents - (0 if as_usual else own_main),
        pot_share_cents=shares.pot_cents - (0 if as_usual else own_pot),
        cards=cards,
        main_won_cents=main,
        pot_won_cents=pot,
        miscall_cents=min(facts.extras.miscall_cents, at_stake),
        own_main_cents=own_main,
        own_pot_cents=own_pot,
    )
