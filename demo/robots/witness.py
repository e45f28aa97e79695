"""The robots tell a witness what somebody in the hall would see. The tally is such a witness."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from demo.robots.money.witness import MoneyWitness
from games.models import Game, Part
from games.rules.faces import Squares
from hall.staff.models import Staff
from sessions.models import BingoSession


@dataclass(frozen=True)
class Order:
    """An order is what one customer asks for, and how they pay."""

    items: dict[str, int]
    packages: dict[str, int] = field(default_factory=dict)
    total_cents: int = 0
    card_cents: int = 0
    tendered_cents: int = 0
    trade_ins: dict[str, int] = field(default_factory=dict)
    earlier: int | None = None  # The first receipt of a player who has come back for more.


@dataclass(frozen=True)
class Shout:
    """A shout is a card that a player holds up. It may not be a winner."""

    receipt: int  # The player's first.
    product: str
    face_number: int
    squares: Squares
    tickets: frozenset[str]
    device: int | None = None  # Paper has none.
    no_perm: bool = False
    others: tuple["Shout", ...] = ()  # The further faces, where a part needs several.

    @property
    def faces(self) -> list["Shout"]:
        return [self, *self.others]

    @property
    def face_keys(self) -> set[tuple[int, bool]]:
        """Name each face. A device may be dealt a number that paper with no perm also bears."""
        return {(face.face_number, face.device is not None) for face in self.faces}


class Witness:
    """A witness is told what was done, never what the services made of it.

    This base class ignores everything, and the simulator's tally overrides each method.
    """

    money = MoneyWitness()

    def opened(self, session: BingoSession) -> None: ...

    def floated(self, holder: Staff, cents: int) -> None:
        """Note a float from the safe. A negative amount is a drop."""

    def sold(self, seller: Staff, receipt: int, order: Order) -> None: ...

    def took_us_notes(self, seller: Staff, us_cents: int, rate_cents: int) -> None: ...

    def gave(self, receipt: int, product: str) -> None: ...

    def paid_door_prize(self, payer: Staff, cents: int) -> None: ...

    def voided(self, seller: Staff, receipt: int) -> None: ...

    def sold_on_floor(
        self, seller: Staff, items: Mapping[str, int], later_items: Mapping[str, int]
    ) -> None: ...

    def refunded(self, payer: Staff, receipts: Sequence[int], items: Mapping[str, int]) -> None: ...

    def amended(self, session: BingoSession) -> None:
        """Note that prices, or games that have not started, have been changed."""

    def drew_prize_ball(self, game: Game, kind: str, ball: int) -> None: ...

    def drew_indicator(self, pot: str, ball: int) -> None: ...

    def started(self, game: Game) -> None:
        """Note that a game has started. A pre-called game starts when it resumes."""

    def stopped_precall(self, game: Game) -> None:
        """Note that a bingo stopped a pre-call, which starts the game there and then."""

    def miscalled(self) -> None: ...

    def shouted(self, shout: Shout, balls: Sequence[int]) -> None: ...

    def closed_part(self, game: Game, part: Part) -> None: ...

    def put_aside(self, game: Game) -> None:
        """Note that the caller has left a game, which is over or has had its pre-call."""

    def gave_side_prize(
        self, game: Game, kind: str, *, part: int | None, receipt: int, choice: int
    ) -> None:
        """Note a side prize for a receipt's win on a part, or else for its being drawn.

        `choice` is the number of neighbours, or the cents that a second chance picked.
        """

    def paid_everyone(self) -> None:
        """Every slip of the game that is just over has been paid."""

    def corrected(self, before: Sequence[int], after: Sequence[int]) -> None:
        """One ball was put in, taken out or replaced, in the game that is just over."""

    def found_bad(self, face_number: int) -> None: ...

    def judged_again(self, game: Game) -> None:
        """The manager has applied whatever new ruling there was."""

    def paid(
        self, payer: Staff, cents: int, *, withheld_cents: int, by_cheque: bool, in_goods: int = 0
    ) -> None:
        """Note that a prize was paid. `in_goods` is the cents that were taken as merchandise."""

    def deposited(self, taker: Staff, account: int, *, cash: int, card: int) -> None: ...

    def bought(self, account: int, receipt: int, order: Order) -> None:
        """Note a purchase made on a device, from the player's balance."""

    def played_instant_game(self, account: int, cents: int) -> None: ...

    def kept_from_balance(self, account: int, cents: int) -> None:
        """This much of a device's win is settled at the paymaster's desk instead."""

    def cashed_out(self, payer: Staff, account: int) -> None: ...

    def bought_turbo(self, account: int, games: Sequence[int], cards: int) -> None: ...

    def claimed_turbo(
        self, game: int, account: int, card: Squares, balls: Sequence[int]
    ) -> None: ...

    def closed_turbo(self, game: int) -> None: ...

    def ended(self) -> None: ...

    def counted(self, holder: Staff, cents: int) -> None: ...

    def banked(self, cents: int) -> None:
        """Note a deposit from the safe. A negative amount is a withdrawal."""
