"""The child process of `write_backup_aside`. It only reads, so no writer can wait on it."""

import os
import sys
from pathlib import Path

import django

from core.errors import Refusal


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(19)
    django.setup()
    from hall.backups.writing import write_backup

    try:
        write_backup(Path(sys.argv[1]))
    except Refusal as refusal:
        sys.exit(refusal.message)


if __name__ == "__main__":
    main()
