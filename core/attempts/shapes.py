"""These are the API's request and answer for settling a write."""

from typing import Any

from pydantic import Field

from core.shapes import Answer, Input


class AttemptToSettle(Input):
    key: str = Field(min_length=1, max_length=100, description="The write's Idempotency-Key.")
    withdraw: bool = Field(
        True,
        description="False only asks, and so works on a full disk. It is safe when every request "
        "under the key has had an answer, even a failure.",
    )


class SettledAttempt(Answer):
    done: bool
    own: bool = Field(description="It was done, and by whoever is asking.")
    answer: Any = Field(description="What the write answered. Null unless it is their own.")
