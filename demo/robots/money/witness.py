"""This witness is told of the money that is not bingo's."""

from collections.abc import Mapping
from datetime import date

from hall.staff.models import Staff
from tickets.breakopens.models import Deal
from tickets.raffles.models import RaffleRound


class MoneyWitness:
    """This base class ignores everything, and the simulator's tally overrides each method."""

    def sold_goods(
        self, seller: Staff, receipt: int, items: Mapping[str, int], *, by_card: bool
    ) -> None: ...

    def took_goods_back(self, payer: Staff, receipt: int) -> None:
        """Note that a whole receipt of goods was voided or refunded."""

    def returned_deal(self, seller: Staff, deal: Deal, *, had: int, left: int, paid: int) -> None:
        """Note the tickets that a seller had and says are left, and the winners that they paid."""

    def sent_winner_to_desk(self, deal: Deal, cents: int) -> None: ...

    def decided_event(self, deal: Deal, jackpots: Mapping[str, int]) -> None:
        """Note an event prize. `jackpots` has what each pot that it also won starts again at."""

    def recounted_deal(
        self, day: date, seller: Staff, deal: Deal, session_id: int, *, more_sold: int
    ) -> None:
        """Note that a count was put right, after its drawer was counted and its session closed."""

    def found_missing(self, deal: Deal, tickets: int) -> None: ...

    def sold_raffle(self, seller: Staff, code: str, cents: int, *, by_card: bool) -> None:
        """Note a sale of raffle tickets. A negative amount is a void."""

    def drew_raffle(self, held: RaffleRound, card: str | None) -> None: ...

    def paid_from_drawer(self, payer: Staff, account: str, cents: int) -> None:
        """Note one of tonight's expenses."""

    def paid_from_office(self, day: date, source: str, account: str, cents: int) -> None:
        """Note an expense or a payment from the safe or the bank. A negative amount came in."""

    def banked(self, day: date, cents: int) -> None: ...

    def counted_safe(self, day: date, counter: Staff, cents: int) -> None: ...

    def signed(self, day: date, owed: Mapping[str, int]) -> None:
        """Note that a month was signed, with the debts that its page showed."""
