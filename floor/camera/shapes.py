"""These shapes are the ball camera's requests and answers."""

from datetime import datetime
from typing import Annotated

from pydantic import Base64Bytes, Field

from core.shapes import Answer, Input
from floor.camera.rules import Status


class NewPicture(Input):
    jpeg: Base64Bytes = Field(description="At most 128 KB, and 800 pixels a side.")
    sender: Annotated[str, Field(min_length=1, max_length=40)] = Field(
        description="Any name that tells this sender from another."
    )


class PictureTaken(Answer):
    shown: bool = Field(
        description="False for a sender's first, and for one that repeats its last."
    )


class CameraState(Answer):
    status: Status = Field(
        description="It is `off` until a picture has come, and four hours after."
    )
    stopped_seconds: float | None = Field(None, description="Since the last picture, if stopped.")


class PictureLoss(Input):
    seconds: Annotated[int, Field(ge=0, le=60)] = Field(
        0, description="How long ago it stopped. Balls called since then go on the sheet."
    )


class Still(Answer):
    call_id: int
    ball: int = Field(description="As it was entered.")
    at: datetime
    url: str
