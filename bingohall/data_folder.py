"""This module opens the folder where a hall keeps its database and its secret key."""

import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from core.flushing import write_whole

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
    """Write a new secret key. Processes that start together get the same one."""
    with FileLock(file.with_suffix(".lock")):
        if not file.exists():
            write_whole(file, secrets.token_urlsafe(50).encode())


def _cannot_use(folder: Path, error: OSError) -> str:
    return (
        f"The data folder {folder} cannot be used: {error.strerror}. "
        "Set BINGOHALL_DATA_DIR to a folder that this user can write, on a disk with room."
    )
