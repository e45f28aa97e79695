"""These helpers read and write the files that are named on a command line."""

from pathlib import Path

from django.core.management import CommandError


def read_up_to(file: Path, most_bytes: int) -> bytes:
    """Read a file, but only one byte past the limit, which is enough to refuse it as too large."""
    try:
        with file.open("rb") as opened:
            return opened.read(most_bytes + 1)
    except OSError as error:
        raise CommandError(f"{file} cannot be read: {error.strerror}.") from error


def write(file: Path, content: bytes) -> None:
    try:
        file.write_bytes(content)
    except OSError as error:
        raise CommandError(f"{file} cannot be written: {error.strerror}.") from error
