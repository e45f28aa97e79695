"""These are the API's requests and answers for pots."""

from datetime import date
from typing import Annotated

from pydantic import Field

from core.shapes import Answer, Approvable, Cents, Day, Id, Input, Name, Reason
from core.versions import QuotedVersion
from progressives.rules.places import Places
from progressives.rules.plan import Count, PotCode, PotPlan

Sessions = Annotated[int, Field(ge=0, le=10_000)]


class PotDefinition(PotPlan):
    code: PotCode = Field("", description="Made from the name if it is left out.")
    places: Places | None = Field(None, description="Left out, the programs stay as they are.")
    opening_cents: Cents | None = Field(None, description="What a new pot holds already.")
    version: QuotedVersion = None


class Figures(Input):
    """A figure that is left out stays as it is."""

    balance_cents: Cents | None = None
    seed_cents: Cents | None = None
    count: Count | None = None
    capped_on: Day | None = Field(None, description="With no balance, the pot is at its cap.")
    capped_sessions: Sessions | None = Field(None, description="Those played at its cap so far.")
    unwon_sessions: Sessions | None = Field(None, description="Those since its count last rose.")


class PotAdjustment(Figures, Approvable):
    reason: Reason
    last_move_id: Id | None = Field(None, description="Refused if the pot has moved since.")


class UnrefundedMove(Approvable):
    session_id: Id


class PotRetirement(Input):
    retired: bool = True


class PotSummary(Answer):
    sentences: list[str]
    example: list[str] = Field(description="How a new pot would grow, session by session.")


class ApprovalRecord(Input):
    reference: Name
    approved_on: Day


class PotStanding(Answer):
    code: str
    name: str
    retired: bool
    balance_cents: int = Field(description="Without the sales of a game that is not yet completed.")
    seed_cents: int
    count: int | None = Field(description="For a session today. Only a counted pot has one.")
    capped_on: date | None
    capped_sessions: int = Field(description="Those that have been played at its cap.")
    unwon_sessions: int = Field(description="Towards a count that rises every few sessions.")
    played_for: bool = Field(description="Once it is, its figures change only by an adjustment.")
    last_move_id: int
    settings: PotPlan
    places: Places
    version: str = Field(description="Of its settings and places. Its money does not move it.")
    summary: list[str]
    approval: ApprovalRecord | None = Field(description="The regulator's, if it covers its play.")
    approval_wanted: str | None = Field(description="Why the province needs one recorded.")


class UnrefundedShare(Answer):
    """A pot's share of what was sold, and not refunded, for a game that was never completed."""

    pot: str
    name: str
    session_id: int
    session: str
    sales_cents: int
    share_cents: int
    refunds_until: date
    ready: bool = Field(description="The time for refunds has passed.")
