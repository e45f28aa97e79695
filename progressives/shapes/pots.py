from datetime import date

from pydantic import Field

from hall.shapes.base import Answer, Cents, Day, Input
from progressives.rules.plan import Count, PotPlan


class Figures(Input):
    """A figure that is left out stays as it is."""

    balance_cents: Cents | None = None
    seed_cents: Cents | None = None
    count: Count | None = None
    capped_on: Day | None = Field(None, description="With no balance, the pot is at its cap.")


class PotStanding(Answer):
    code: str
    name: str
    retired: bool
    balance_cents: int = Field(description="Without the sales of a game that is not yet completed.")
    seed_cents: int
    count: int | None = Field(description="For a session today. A lucky-number pot has none.")
    capped_on: date | None
    played_for: bool = Field(description="Once it is, its figures change only by an adjustment.")
    settings: PotPlan
