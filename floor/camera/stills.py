"""This module keeps the stills, as files in the data folder: `stills/DATE/GAME-BALL-TIME.jpg`.

A call's game, ball and time name its file, so that keeping one needs no row and no query.
"""

import logging
import shutil
from datetime import UTC, date, datetime
from pathlib import Path

from django.conf import settings

logger = logging.getLogger(__name__)

# Stills must never take the room that the hall's records need.
LEAST_FREE_BYTES = 500 * 1024 * 1024


def _folder() -> Path:
    return Path(settings.DATA_DIR, "stills")


def file_of(game_id: int, ball: int, at: datetime) -> Path:
    at = at.astimezone(UTC)
    return _folder() / f"{at:%Y-%m-%d}" / f"{game_id}-{ball}-{at:%H%M%S%f}.jpg"


def is_kept(file: Path) -> bool:
    """Tell whether a still is there. Stills are not flushed, so a power cut can leave one empty."""
    try:
        return file.stat().st_size > 0
    except OSError:
        return False


def write(file: Path, jpeg: bytes) -> None:
    try:
        if shutil.disk_usage(settings.DATA_DIR).free < LEAST_FREE_BYTES:
            raise OSError("the disk is nearly full")
        file.parent.mkdir(parents=True, exist_ok=True)
        unfinished = file.with_suffix(".part")
        unfinished.write_bytes(jpeg)
        unfinished.replace(file)
    except OSError as error:
        logger.warning("The still %s was not kept: %s", file.name, error)


def erase_before(day: date) -> int:
    """Erase the stills of earlier days, and return how many there were."""
    count = 0
    for folder in _folder().glob("[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"):
        if folder.name < day.isoformat():
            count += len(list(folder.glob("*.jpg")))
            shutil.rmtree(folder)
    return count
