"""This shape is the API's answer about a scanned barcode."""

from typing import Literal

from pydantic import Field

from core.shapes import Answer


class PrintedCode(Answer):
    kind: Literal["receipt", "refund", "prize", "account"]
    page: str | None = Field(description="Where it is shown. Null if your roles do not open that.")
