"""These are the kinds of raffle. Each checks its rates, and words itself."""

from typing import ClassVar

from core.kinds import Kinds
from core.money import rate_words


class RaffleKind:
    key: ClassVar[str]
    title: ClassVar[str]
    has_deck: ClassVar[bool] = False

    def fault(self, pot_bp: int) -> str | None:
        raise NotImplementedError

    def words(self, prize_bp: int, pot_bp: int) -> str:
        raise NotImplementedError


RAFFLE_KINDS: Kinds[RaffleKind] = Kinds()


@RAFFLE_KINDS.add
class FiftyFifty(RaffleKind):
    key = "fifty_fifty"
    title = "50/50"

    def fault(self, pot_bp: int) -> str | None:
        return "A 50/50 has no pot." if pot_bp else None

    def words(self, prize_bp: int, pot_bp: int) -> str:
        return f"The ticket drawn wins {rate_words(prize_bp)} of the session's sales."


@RAFFLE_KINDS.add
class CatchTheAce(RaffleKind):
    key = "catch_the_ace"
    title = "Catch the Ace"
    has_deck = True

    def fault(self, pot_bp: int) -> str | None:
        return None if pot_bp else "Say what share of sales goes into the pot."

    def words(self, prize_bp: int, pot_bp: int) -> str:
        return (
            f"The ticket drawn wins {rate_words(prize_bp)} of the session's sales, and picks a "
            f"card. Another {rate_words(pot_bp)} goes into the pot, which the ace of spades wins. "
            "Any other card is taken out of the deck."
        )
