"""This shape is the API's answer about a dispute."""

from datetime import datetime

from pydantic import Field

from core.shapes import Answer


class DisputeState(Answer):
    id: int
    closing_id: int
    session_id: int
    session: str
    game: str
    pattern: str
    closed_on: int
    at: datetime
    opened_by: str
    account: str
    face_number: int | None
    more_faces: list[int] = Field([], description="The numbers of any further faces.")
    completed_on: int | None = Field(description="Null unless the face was complete at the close.")
    fair_share_cents: int = Field(description="What one more winner would have had.")
    most_cents: int
    ruled_at: datetime | None
    ruled_by: str | None
    ruling: str
    award_cents: int
    slips: list[int]
