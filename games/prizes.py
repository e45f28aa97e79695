"""Each kind of prize is a class that works out its amount, checks itself and words itself.

To add one, subclass `PrizePlan` under `@PRIZE_KINDS.add`, with any fields of its own, and give it
an entry in `static/planning/program/prize-kinds.js`. A prize is stored and sent as one flat
object, whose `kind` names its class.
"""

import json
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
from core.money import share_of, spoken_dollars
from core.shapes import Cents, Input, RateBp

PRIZE_KINDS: "Kinds[PrizePlan]" = Kinds()


class AttendanceStep(Input):
    from_players: Annotated[int, Field(ge=1, le=100_000)]
    amount_cents: Cents


class PrizePlan(Input):
    key: ClassVar[str] = "fixed"
    # A prize that follows either figure is an estimate until its game starts. One that follows
    # sales is worked out again, from sales alone, when late sales are entered or voided.
    follows_sales: ClassVar[bool] = False
    follows_attendance: ClassVar[bool] = False
    # A sole winner may take the goods that `merchandise` names, in place of the amount.
    is_goods: ClassVar[bool] = False

    # The API accepts and returns these five fields for every kind.
    kind: Annotated[str, PRIZE_KINDS] = Field("fixed", validate_default=True)
    amount_cents: Cents = Field(
        0, description="The prize; for a share or attendance the least; for merchandise its cash."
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

    def brief(self) -> str:
        """Give a few words, for a list of parts."""
        return self.words()

    def announced(self, cents: int) -> str:
        """Give the prize once its amount is known."""
        return spoken_dollars(cents)

    def terms(self, cents: int) -> str:
        """Give what a monitor shows under the amount."""
        return ""


@PRIZE_KINDS.add
class FixedPrize(PrizePlan):
    """The same amount is paid every time."""

    key = "fixed"

    @property
    def is_nothing(self) -> bool:
        return not self.amount_cents

    def as_consolation(self) -> tuple[int | None, int | None]:
        return self.amount_cents, None

    def words(self, sales: str = "its sales") -> str:
        return "No prize" if self.is_nothing else self.brief()

    def brief(self) -> str:
        return spoken_dollars(self.amount_cents)


@PRIZE_KINDS.add
class SharePrize(PrizePlan):
    """A share of the game's sales is paid, and at least `amount_cents`."""

    key = "share"
    follows_sales = True

    def worth(self, *, sales_cents: int, attendance: int) -> int:
        return max(self.amount_cents, share_of(sales_cents, self.share_bp))

    @property
    def taken_from_sales_bp(self) -> int:
        return self.share_bp

    def as_consolation(self) -> tuple[int | None, int | None]:
        return self.amount_cents or None, self.share_bp

    def unfinished(self, of: str) -> str:
        if not self.share_bp:
            return f"Give the share of sales that is {of}."
        return super().unfinished(of)

    def words(self, sales: str = "its sales") -> str:
        least = f", at least {spoken_dollars(self.amount_cents)}" if self.amount_cents else ""
        return f"{self.share_bp / 100:g}% of {sales}{least}"

    def brief(self) -> str:
        return f"{self.share_bp / 100:g}% of sales"


@PRIZE_KINDS.add
class AttendancePrize(PrizePlan):
    """The highest step that the attendance reaches is paid, or else `amount_cents`."""

    key = "attendance"
    follows_attendance = True

    def worth(self, *, sales_cents: int, attendance: int) -> int:
        reached = [step for step in self.steps if step.from_players <= attendance]
        if not reached:
            return self.amount_cents
        return max(reached, key=lambda step: step.from_players).amount_cents

    def at_least(self, cents: int) -> Self:
        steps = tuple(
            step.model_copy(update={"amount_cents": max(step.amount_cents, cents)})
            for step in self.steps
        )
        return super().at_least(cents).model_copy(update={"steps": steps})

    @property
    def rises_at_players(self) -> list[int]:
        return [step.from_players for step in self.steps]

    def unfinished(self, of: str) -> str:
        if not self.steps:
            return f"Add the attendance at which {of} goes up."
        if len(set(self.rises_at_players)) < len(self.steps):
            return f"Two steps of {of} start at the same attendance."
        return super().unfinished(of)

    def amounts(self) -> dict[str, int]:
        steps = {f" from {step.from_players} players": step.amount_cents for step in self.steps}
        return super().amounts() | steps

    def words(self, sales: str = "its sales") -> str:
        steps = sorted(self.steps, key=lambda step: step.from_players)
        more = [f"{spoken_dollars(s.amount_cents)} with {s.from_players} players" for s in steps]
        return "; ".join([spoken_dollars(self.amount_cents), *more])

    def brief(self) -> str:
        return "by attendance"


@PRIZE_KINDS.add
class MerchandisePrize(PrizePlan):
    """Goods are won, or `amount_cents` in their place. Several winners share the cash."""

    key = "merchandise"
    is_goods = True

    def unfinished(self, of: str) -> str:
        return "" if self.merchandise else f"Say what {of} is."

    def words(self, sales: str = "its sales") -> str:
        return self.announced(self.amount_cents) + (" in cash" if self.amount_cents else "")

    def brief(self) -> str:
        return self.merchandise

    def announced(self, cents: int) -> str:
        return f"{self.merchandise}, or {spoken_dollars(cents)}" if cents else self.merchandise

    def terms(self, cents: int) -> str:
        return f"or {self.merchandise}" if cents else ""


def _class_of(stored: dict[str, Any]) -> type[PrizePlan]:
    key = stored.get("kind", FixedPrize.key)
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
