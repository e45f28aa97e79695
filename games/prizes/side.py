"""Side prizes are won beside a game's own. Each kind says who is due it, and words itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field, TypeAdapter

from core.money import divide_up, spoken_dollars
from core.shapes import Cents, Input
from core.words import listed
from games.rules.record import label

MOST_NEIGHBOURS = 2


@dataclass(frozen=True)
class Win:
    """This is the first bingo on one part. Each player is known by their first claim."""

    part_id: int
    pattern: str
    players: tuple[int, ...]
    is_last_part: bool = False
    ball: int | None = None  # What a sole winner completed on, unless free numbers were enough.
    in_doubt: bool = False  # It waits for a manager's new ruling.


@dataclass(frozen=True)
class GameSoFar:
    """This is all that decides a game's side prizes."""

    wins: Sequence[Win] = ()
    is_over: bool = False
    crown: Win | None = None  # The win that made the King or Queen, if this game can pay them.
    calls: Sequence[int] = ()


@dataclass(frozen=True)
class Due:
    """This is one side prize that has been earned. A draw rests on no win and has no player."""

    win: Win | None = None
    player: int | None = None


class SidePrize(Input):
    title: ClassVar[str]
    # What the caller must enter before there is a slip. With "", it is made unasked.
    needs: ClassVar[Literal["", "neighbours", "draw", "pick"]]
    goes_to_the_winner: ClassVar[bool] = False
    adds_to_the_win: ClassVar[bool] = False  # A hold then looks at the two together.

    @property
    def amounts(self) -> Sequence[int]:
        """Return the sums that one slip can be for."""
        raise NotImplementedError

    @property
    def pays(self) -> str:
        return listed([spoken_dollars(each) for each in sorted(set(self.amounts)) or [0]], "or")

    def due(self, game: GameSoFar) -> Iterator[Due]:
        raise NotImplementedError

    def unfinished(self) -> str:
        """Say what stops it from being saved, if anything."""
        return "" if all(self.amounts) else f"Say what {self.title} pays."

    def budgeted(self, parts: int) -> int:
        """Return what a break-even allows for it, in a game of so many parts."""
        return max(self.amounts, default=0)

    def guaranteed(self) -> int:
        """Return what it costs however the game goes."""
        return 0

    def words(self, kings_ball: int | None = None) -> str:
        """Give the whole rule as a sentence."""
        raise NotImplementedError

    def example(self) -> str:
        raise NotImplementedError

    def brief(self, kings_ball: int | None = None, calls: Sequence[int] = ()) -> str:
        """Give a few words, for a monitor."""
        return f"{self.title} {self.pays}"

    def cue(self, pattern: str) -> str:
        """Give the caller's words for one that is due."""
        return ""

    def won(self, *, cents: int, slips: int, receipt: int | None) -> str:
        """Give the words that tell the room of an award."""
        return f"{self.title}: {spoken_dollars(cents)}."


class OneSum(SidePrize):
    amount_cents: Cents = 0

    @property
    def amounts(self) -> Sequence[int]:
        return (self.amount_cents,)


class GoodNeighbour(OneSum):
    """A sum goes to the player on either side of each part's sole winner."""

    kind: Literal["good_neighbour"] = "good_neighbour"
    title = "Good neighbour"
    needs = "neighbours"

    def due(self, game: GameSoFar) -> Iterator[Due]:
        return (Due(win, win.players[0]) for win in game.wins if len(win.players) == 1)

    def budgeted(self, parts: int) -> int:
        return self.amount_cents * MOST_NEIGHBOURS * parts

    def words(self, kings_ball: int | None = None) -> str:
        return f"Good neighbour: the player on either side of a sole winner gets {self.pays}."

    def example(self) -> str:
        both = spoken_dollars(self.amount_cents * MOST_NEIGHBOURS)
        return f"With both seats taken, that is {both}. A shared bingo pays no neighbour."

    def cue(self, pattern: str) -> str:
        return f"{pattern} had one winner, so each good neighbour gets {self.pays}. Hands up!"

    def won(self, *, cents: int, slips: int, receipt: int | None) -> str:
        if not slips:
            return "Good neighbour: nobody sits beside the winner."
        who = "each of two players wins" if slips > 1 else "one player wins"
        return f"Good neighbour: {who} {spoken_dollars(cents)}."


class KingOrQueen(OneSum):
    """The session's first sole winner gets a sum if their ball is called in this later game."""

    kind: Literal["king_or_queen"] = "king_or_queen"
    title = "King or Queen"
    needs = ""
    goes_to_the_winner = True

    def due(self, game: GameSoFar) -> Iterator[Due]:
        if game.crown and game.crown.ball in game.calls:
            yield Due(game.crown, game.crown.players[0])

    def words(self, kings_ball: int | None = None) -> str:
        if kings_ball:
            return f"Our King or Queen gets {self.pays} if {label(kings_ball)} is called."
        return (
            f"King or Queen: the session’s first sole winner gets {self.pays} if the ball that "
            "they completed on is called in this game, after the game that they won."
        )

    def example(self) -> str:
        twice = spoken_dollars(2 * self.amount_cents)
        return f"If they won on B-7, and it is called in two such games, they get {twice}."

    def brief(self, kings_ball: int | None = None, calls: Sequence[int] = ()) -> str:
        if kings_ball is None:
            return super().brief()
        wins = "wins " if kings_ball in calls else ""
        return f"King or Queen {wins}{self.pays} on {label(kings_ball)}"

    @staticmethod
    def crowning(ball: int) -> str:
        return f"Our first sole winner is our King or Queen, and their ball is {label(ball)}."

    def news(self, kings_ball: int) -> str:
        return f"{label(kings_ball)} pays our King or Queen {self.pays}."


class PlayerOfTheEvent(OneSum):
    """When this game is over, one of the session's receipts is drawn."""

    kind: Literal["player_of_event"] = "player_of_event"
    title = "Player of the Event"
    needs = "draw"

    def due(self, game: GameSoFar) -> Iterator[Due]:
        if game.is_over:
            yield Due()

    def guaranteed(self) -> int:
        return self.amount_cents

    def words(self, kings_ball: int | None = None) -> str:
        return f"After this game, a receipt is drawn for Player of the Event, and wins {self.pays}."

    def example(self) -> str:
        return "Each player has one chance, on their first receipt, however much they bought."

    def cue(self, pattern: str) -> str:
        return f"Have your receipts ready: we draw our Player of the Event, for {self.pays}."

    def won(self, *, cents: int, slips: int, receipt: int | None) -> str:
        return f"Player of the Event: receipt {receipt} wins {spoken_dollars(cents)}."


class SecondChance(SidePrize):
    """Each winner of the game's last part has a wheel or an envelope pick one of these sums."""

    kind: Literal["second_chance"] = "second_chance"
    amounts_cents: Annotated[tuple[Cents, ...], Field(max_length=60)] = Field(
        (), description="One for each envelope, or each space on the wheel."
    )
    picked_by: Literal["wheel", "envelope"] = "wheel"
    title = "Second chance"
    needs = "pick"
    goes_to_the_winner = True
    adds_to_the_win = True

    @property
    def amounts(self) -> Sequence[int]:
        return self.amounts_cents

    @property
    def _picks(self) -> str:
        return "spins the wheel" if self.picked_by == "wheel" else "picks an envelope"

    def due(self, game: GameSoFar) -> Iterator[Due]:
        return (Due(win, each) for win in game.wins if win.is_last_part for each in win.players)

    def unfinished(self) -> str:
        if len(set(self.amounts)) < 2 or not all(self.amounts):
            return "A second chance needs two or more different amounts, and none can be $0."
        return ""

    def budgeted(self, parts: int) -> int:
        return divide_up(sum(self.amounts), len(self.amounts) or 1, 1)

    def guaranteed(self) -> int:
        return min(self.amounts, default=0)

    def words(self, kings_ball: int | None = None) -> str:
        return (
            f"Second chance: each winner of the game’s last pattern {self._picks} before a "
            f"witness, for {self.pays} more."
        )

    def example(self) -> str:
        return f"Two winners have a turn each. A turn averages {spoken_dollars(self.budgeted(1))}."

    def brief(self, kings_ball: int | None = None, calls: Sequence[int] = ()) -> str:
        return f"Second chance up to {spoken_dollars(max(self.amounts, default=0))}"

    def cue(self, pattern: str) -> str:
        return f"Second chance: a winner of {pattern} now {self._picks}, for {self.pays}."

    def won(self, *, cents: int, slips: int, receipt: int | None) -> str:
        return f"Second chance: the {self.picked_by} pays {spoken_dollars(cents)}."


SidePrizePlan = GoodNeighbour | KingOrQueen | PlayerOfTheEvent | SecondChance
AnySidePrize = Annotated[SidePrizePlan, Field(discriminator="kind")]
SIDE_PRIZE_TITLES: dict[str, str] = {kind().kind: kind.title for kind in get_args(SidePrizePlan)}
read_side_prize = TypeAdapter[SidePrizePlan](AnySidePrize).validate_python
