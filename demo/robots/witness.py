"""What somebody standing in the hall would see. The simulator's tally is such a witness."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from games.models import Game, Part
from games.rules.faces import Squares
from hall.models import Staff
from sessions.models import BingoSession


@dataclass(frozen=True)
class Order:
    """What one customer asks for, and how they pay."""

    items: dict[str, int]
    packages: dict[str, int] = field(default_factory=dict)
    total_cents: int = 0
    card_cents: int = 0
    tendered_cents: int = 0


@dataclass(frozen=True)
class Shout:
    """A card held up. It may not be a winner."""

    receipt: int
    product: str
    face_number: int
    squares: Squares
    has_ticket: bool


class Witness:
    """It is told what was done, never what the services made of it. This one takes no notice."""

    def opened(self, session: BingoSession) -> None: ...

    def floated(self, holder: Staff, cents: int) -> None:
        """From the safe. Below zero, it is a drop."""

    def sold(self, seller: Staff, receipt: int, order: Order) -> None: ...

    def took_us_notes(self, seller: Staff, us_cents: int, rate_cents: int) -> None: ...

    def gave(self, receipt: int, product: str) -> None: ...

    def paid_door_prize(self, payer: Staff, cents: int) -> None: ...

    def voided(self, seller: Staff, receipt: int) -> None: ...

    def sold_on_floor(self, seller: Staff, items: Mapping[str, int]) -> None: ...

    def refunded(self, payer: Staff, receipt: int, items: Mapping[str, int]) -> None: ...

    def drew_indicator(self, pot: str, ball: int) -> None: ...

    def started(self, game: Game) -> None:
        """Not for a pre-call, but when its game resumes."""

    def miscalled(self) -> None: ...

    def shouted(self, shout: Shout, balls: Sequence[int]) -> None: ...

    def closed_part(self, game: Game, part: Part) -> None: ...

    def paid(self, payer: Staff, cents: int, *, withheld_cents: int, by_cheque: bool) -> None: ...

    def counted(self, holder: Staff, cents: int) -> None: ...

    def banked(self, cents: int) -> None:
        """From the safe. Below zero, it is a withdrawal."""
