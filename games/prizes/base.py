"""This is what every kind of prize can do: work out its amount, check itself and word itself.

To add a kind, subclass `PrizePlan` under `@PRIZE_KINDS.add`, with any fields of its own, and give
it an entry in `static/planning/program/prize-kinds.js`. A prize is stored and sent as one flat
object, whose `kind` names its class.
"""

import json
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    BeforeValidator,
    Field,
    GetJsonSchemaHandler,
    SerializeAsAny,
    TypeAdapter,
    ValidationInfo,
    field_validator,
)
from pydantic_core import CoreSchema

from core.kinds import Kinds
from core.money import divide_up, spoken_dollars
from core.shapes import Cents, Input, RateBp

PRIZE_KINDS: "Kinds[PrizePlan]" = Kinds()


class AttendanceStep(Input):
    from_players: Annotated[int, Field(ge=1, le=100_000)]
    amount_cents: Cents


@dataclass(frozen=True)
class Moment:
    """This is the point that a game has reached. A ball is None until there is one."""

    call: int = 0
    first_ball: int | None = None
    last_ball: int | None = None
    drawn_ball: int | None = None  # It was drawn before the game, and is no call.


class PrizePlan(Input):
    key: ClassVar[str] = "fixed"
    # A prize that follows either figure is an estimate until its game starts. One that follows
    # sales is worked out again, from sales alone, when late sales are entered or voided.
    follows_sales: ClassVar[bool] = False
    follows_attendance: ClassVar[bool] = False
    # The balls decide what it pays, so only the most that it can pay is locked as its game starts.
    follows_balls: ClassVar[bool] = False
    # A sole winner may take the goods that `merchandise` names, in place of the amount.
    is_goods: ClassVar[bool] = False

    # The API accepts and returns these five fields for every kind.
    kind: Annotated[str, PRIZE_KINDS] = Field("fixed", validate_default=True)
    amount_cents: Cents = Field(
        0, description="The prize; where that varies, the least; for merchandise its cash."
    )
    share_bp: RateBp = Field(0, description="Of the sales of the game's products.")
    steps: Annotated[tuple[AttendanceStep, ...], Field(max_length=20)] = ()
    merchandise: Annotated[str, Field(max_length=60)] = ""

    @field_validator("kind")
    @classmethod
    def _own_key(cls, _: str) -> str:
        """Fill in the class's key. It cannot be the field's default, since those are not stored."""
        return cls.key

    @classmethod
    def __get_pydantic_json_schema__(
        cls, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        """Describe one object that has the fields of every kind."""
        described = handler(schema)
        properties = handler.resolve_ref_schema(described)["properties"]
        for kind in PRIZE_KINDS:
            for name, field in kind.model_fields.items():
                if name not in properties:
                    typed: Any = Annotated[field.annotation, field]
                    properties[name] = handler(TypeAdapter(typed).core_schema)
        return described

    def worth(self, *, sales_cents: int, attendance: int) -> int:
        """Return the prize in cents, given the game's sales and the number of players."""
        return self.amount_cents

    def paid_at(self, moment: Moment) -> int:
        """Return what a bingo that is claimed now wins, for a kind that follows the balls."""
        raise NotImplementedError

    def shown_at(self, moment: Moment) -> int:
        """Return the amount that the screens show above `terms_at`."""
        return self.paid_at(moment)

    def at_most(self, cents: int) -> Self:
        """Return a prize that follows the balls, held down to the amount that was locked."""
        return self

    def budgeted(self, *, sales_cents: int, attendance: int) -> int:
        """Return what a hall should allow for this prize when it works out its break-even."""
        return self.worth(sales_cents=sales_cents, attendance=attendance)

    @property
    def stops(self) -> list[int]:
        """List the calls after which the prize drops, so that the caller must ask for bingos."""
        return []

    @property
    def needs_draw(self) -> bool:
        """Tell whether a ball must be drawn for this prize before its game."""
        return False

    @property
    def link_code(self) -> str:
        """Return the code of the link that its game is played with, if there is one."""
        return ""

    def at_least(self, cents: int) -> Self:
        """Return this prize with a special event's guarantee."""
        return self.model_copy(update={"amount_cents": max(self.amount_cents, cents)})

    @property
    def varies(self) -> bool:
        return self.follows_sales or self.follows_attendance

    @property
    def is_nothing(self) -> bool:
        return False

    @property
    def taken_from_sales_bp(self) -> int:
        """Return the share of its game's sales that this prize uses up."""
        return 0

    @property
    def rises_at_players(self) -> list[int]:
        """List the attendances at which this prize jumps, and a board may start to lose."""
        return []

    def as_consolation(self) -> tuple[int | None, int | None]:
        """Return the amount and share for a pot's form, which leaves alone a prize with neither."""
        return None, None

    def unfinished(self, of: str) -> str:
        """Say what stops this prize from being saved, if anything. `of` names it in a sentence."""
        if self.merchandise and not self.is_goods:
            return f"Goods are named, but {of} is not merchandise."
        return ""

    def amounts(self) -> dict[str, int]:
        """Return each amount that could be mistyped, under the words that say when it is paid."""
        return {"": self.amount_cents}

    def words(self, sales: str = "its sales") -> str:
        """Give the whole rule, for the game guide and the ball sheets."""
        raise NotImplementedError

    def example(self) -> str:
        """Work the rule through for one case, in whole sentences."""
        each = divide_up(self.amount_cents, 2, 1)
        return f"One winner takes it all, and two take {spoken_dollars(each)} each."

    def brief(self) -> str:
        """Give a few words, for a list of parts."""
        return self.words()

    def announced(self, cents: int) -> str:
        """Give the prize once its amount is known."""
        return spoken_dollars(cents)

    def terms(self, cents: int) -> str:
        """Give what a monitor shows under the amount."""
        return ""

    def terms_at(self, moment: Moment) -> str:
        """Give what a monitor shows under the amount, for a kind that follows the balls."""
        return self.words()

    def words_at(self, moment: Moment) -> str:
        """Give the rule as it still applies, for the caller to announce."""
        return self.words()

    def news(self, moment: Moment) -> str:
        """Give what the caller says about the prize after this call, if anything."""
        return ""

    def why(self, moment: Moment) -> str:
        """Say in a sentence how the balls made the amount."""
        return ""


def _class_of(stored: dict[str, Any]) -> type[PrizePlan]:
    key = stored.get("kind", PrizePlan.key)
    # The base class refuses an unknown kind, and says which there are.
    return PRIZE_KINDS[key] if PRIZE_KINDS.knows(key) else PrizePlan


def read_prize(stored: dict[str, Any]) -> PrizePlan:
    """Return the prize as an object of its kind's class."""
    return _class_of(stored).model_validate(stored)


def _as_its_kind(given: object, info: ValidationInfo) -> object:
    if not isinstance(given, dict):
        return given
    # Pydantic does not tell a validator that a reading is strict, so the reader's context does.
    if info.context and info.context.get("strict"):
        return _class_of(given).model_validate_json(json.dumps(given), strict=True)
    return read_prize(given)


# Without `SerializeAsAny`, a kind's own fields would be left out when a program is saved.
AnyPrize = Annotated[SerializeAsAny[PrizePlan], BeforeValidator(_as_its_kind)]
