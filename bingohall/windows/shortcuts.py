"""These are what the shortcuts run. Each waits for its hall, and then opens the browser."""

import os
import subprocess
import sys
import threading
import webbrowser
from pathlib import Path

import win32api
import win32con

from bingohall.server import probe
from bingohall.windows import plan

PRACTICE_PORT = 8001
HALL_SECONDS = 45
PRACTICE_SECONDS = 600


def open_hall(port: int) -> None:
    if not probe.is_healthy_within(port, HALL_SECONDS):
        words = "The hall is not running. Restart this PC. If that fails, run the installer again."
        win32api.MessageBox(0, words, plan.TITLE, win32con.MB_ICONWARNING)
    elif probe.get("/set-up/", port).status != 200 or not _set_up_as_administrator(port):
        webbrowser.open(plan.set_up_address(port, None))


def _set_up_as_administrator(port: int) -> bool:
    program, *arguments = plan.command("set-up", port)
    words = subprocess.list2cmdline(arguments)
    try:
        win32api.ShellExecute(0, "runas", program, words, None, win32con.SW_SHOWNORMAL)
    except win32api.error:  # The person said no, and can still type the code.
        return False
    return True


def open_set_up(port: int) -> None:
    from bingohall.windows.installing import setup_code

    # Explorer hands the address to the desktop, so the browser does not run as an administrator.
    explorer = Path(win32api.GetWindowsDirectory(), "explorer.exe")
    subprocess.Popen(f'"{explorer}" "{plan.set_up_address(port, setup_code())}"')


def _open_practice() -> None:
    if probe.is_healthy_within(PRACTICE_PORT, PRACTICE_SECONDS):
        webbrowser.open(f"http://{probe.LOOPBACK}:{PRACTICE_PORT}/")


def practise() -> None:
    """Run a practice hall in this window, in the user's own folder, unless one is running."""
    from bingohall import cli

    if probe.is_taken(PRACTICE_PORT):
        _open_practice()
        return
    win32api.SetConsoleTitle(f"{plan.TITLE} practice")
    print("The practice hall will open in your browser. The first time takes a few minutes.")
    print("Keep this window open while you practise. Closing it stops the practice hall.")
    threading.Thread(target=_open_practice, daemon=True).start()
    del os.environ["BINGOHALL_DATA_DIR"]
    sys.argv[1:] = ["demo", f"--port={PRACTICE_PORT}"]
    try:
        cli.main()
    except SystemExit:
        input("Press Enter to close this window.")  # Or its message would vanish unread.
        raise
