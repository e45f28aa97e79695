"""This module opens the folder where a hall keeps its database and its secret key."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from core.flushing import flush_to_disk

# The `bingohall` command sets this for the subcommands that must leave no trace.
look_only = False


def default_folder(name: str) -> Path:
    return user_data_path("bingohall", appauthor=False) / name


def open_folder(chosen: str) -> Path:
    folder = Path(chosen).expanduser().resolve() if chosen else default_folder("hall")
    if look_only:
        return folder
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SystemExit(_cannot_use(folder, error)) from error
    return folder


def secret_key(folder: Path) -> str:
    if look_only:
        return secrets.token_urlsafe(50)
    file = folder / "secret-key"
    try:
        if not file.exists():
            _create_key(file)
        key = file.read_text().strip()
    except OSError as error:
        raise SystemExit(_cannot_use(folder, error)) from error
    if not key:
        raise SystemExit(f"{file} is empty. Delete it to get a new key; staff then sign in again.")
    return key


def _create_key(file: Path) -> None:
    """Write a new secret key.

    Processes that start together get one key, and a power cut leaves all of it or none.
    """
    with FileLock(file.with_suffix(".lock")):
        if file.exists():
            return
        draft = file.with_suffix(".new")
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as out:
            out.write(secrets.token_urlsafe(50))
            out.flush()
            flush_to_disk(out.fileno())
        draft.replace(file)


def _cannot_use(folder: Path, error: OSError) -> str:
    return (
        f"The data folder {folder} cannot be used: {error.strerror}. "
        "Set BINGOHALL_DATA_DIR to a folder that this user can write, on a disk with room."
    )
