"""This class describes one route of the API."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import FileResponse, HttpResponse

KEY_HEADER = "Idempotency-Key"


@dataclass(frozen=True)
class Route:
    """A route is one method at one address of the API."""

    method: str
    address: str
    access: tuple[str, ...]
    function: Callable[..., Any]
    hints: dict[str, Any]
    status: int
    once: bool
    upload_bytes: int
    first: Callable[..., None] | None = None

    @property
    def name(self) -> str:
        """The name is both the operation id in the schema and the name that `reverse` takes."""
        return self.function.__name__

    @property
    def upload(self) -> bool:
        return self.upload_bytes > 0

    @property
    def sends_a_file(self) -> bool:
        return self.hints["return"] in (HttpResponse, FileResponse)
