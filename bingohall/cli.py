"""This is the `bingohall` command, which hands each subcommand to Django."""

import atexit
import gc
import os
import sys
from importlib.metadata import PackageNotFoundError, version

import django
from django.conf import settings
from django.core.management import execute_from_command_line, get_commands, load_command_class

from bingohall import data_folder

LISTED_FIRST = ("demo", "serve", "init")
MAKE_NO_DATA_FOLDER = ("doctor", "service")
OF_A_REAL_HALL = ("DATABASE_URL", "REDIS_URL", "BINGOHALL_HTTPS")


def keep_practice_apart() -> None:
    """Drop a real hall's settings, so that practice never reaches its database or monitors."""
    for name in OF_A_REAL_HALL:
        os.environ.pop(name, None)
    os.environ["BINGOHALL_PRACTICE"] = "1"
    if not os.environ.get("BINGOHALL_DATA_DIR"):
        os.environ["BINGOHALL_DATA_DIR"] = str(data_folder.default_folder("practice"))


def overview() -> str:
    django.setup()
    ours = {name: app for name, app in get_commands().items() if app in settings.HALL_APPS}
    del ours["migrate"]  # It is Django's own, which `core` only wraps.
    names = [name for name in LISTED_FIRST if name in ours] + sorted(ours.keys() - LISTED_FIRST)
    width = max(map(len, names))
    summaries = [
        f"  {name:{width}}  {load_command_class(ours[name], name).help.partition(chr(10))[0]}"
        for name in names
    ]
    return "\n".join(
        [
            "Bingo Hall runs a charitable bingo hall.",
            "",
            "Usage: bingohall COMMAND [options]",
            "",
            *summaries,
            "",
            "`bingohall COMMAND --help` gives a command's options.",
            "`bingohall help --commands` also lists Django's own.",
            f"This hall's data folder is {settings.DATA_DIR} (BINGOHALL_DATA_DIR).",
        ]
    )


def installed_version() -> str:
    try:
        return version("bingohall")
    except PackageNotFoundError:
        return "(not installed)"


def main() -> None:
    # Nearly all that start-up makes lasts, so collecting it then or at the exit is time lost.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bingohall.settings")
    match sys.argv[1:]:
        case [] | ["-h" | "--help" | "help"]:
            print(overview())
        case ["--version" | "version"]:
            print(f"bingohall {installed_version()}")
        case arguments:
            # Unless it is told where to play, the simulator must not take a new real hall's folder.
            astray = arguments[0] == "simulate" and not os.environ.get("DATABASE_URL")
            if arguments[0] == "demo" or astray:
                keep_practice_apart()
            data_folder.look_only = arguments[0] in MAKE_NO_DATA_FOLDER
            execute_from_command_line(["bingohall", *arguments])
