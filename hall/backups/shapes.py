"""These are the API's requests and answers for backups."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from core.shapes import Answer, Input
from core.versions import QuotedVersion
from hall.staff.shapes import Typed


class BackupChoices(Input):
    folder: Annotated[str, Field(max_length=400, description="Empty for the data folder.")] = ""
    keep_days: Annotated[int, Field(ge=1, le=3650)]
    keep_months: Annotated[int, Field(ge=0, le=120)]
    version: QuotedVersion = None


class BackupSettings(Answer):
    folder: str
    keep_days: int
    keep_months: int
    version: str


class KeptBackup(Answer):
    name: str
    made_at: datetime
    reason: str
    size_bytes: int


class BackupStanding(Answer):
    last_made_at: datetime | None
    overdue: bool
    waiting: bool
    problem: str


class Protection(Answer):
    """Whether the hall would outlive its disk, and a sentence that says why."""

    state: Literal[
        "protected", "practice", "no_disk", "same_disk", "unreachable", "starting", "behind"
    ]
    detail: str
    copy_current: bool = False

    @property
    def lacking(self) -> bool:
        return self.state not in ("protected", "practice")


class FoundDisk(Answer):
    folder: str
    is_share: bool
    free_bytes: int


class RestoreGap(Answer):
    restored_at: datetime
    made_at: datetime
    skipped: list[str]


class Backups(Answer):
    standing: BackupStanding
    protection: Protection
    restores: list[RestoreGap]
    settings: BackupSettings
    files: list[KeptBackup]


class RestoreCode(Input):
    code: Typed = Field(description="The set-up code that the server prints.")


class ShownKey(Answer):
    key: str
    number: str = Field(description="It tells one key from another, and is no secret.")


class KeyOnPaper(Input):
    last_group: str = Field(max_length=10, description="The key's last four characters.")


class Restored(Answer):
    made_at: datetime
    rows: int
    faults: list[str]
    missing: list[str] = Field([], description="What stayed sealed, and how to get back in.")
    source: list[str] = Field([], description="What was taken from a folder, and what was not.")
    erased: list[str] = Field([], description="What was past its retention.")
    skipped: list[str] = Field([], description="The printed numbers that will not be used.")
