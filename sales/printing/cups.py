"""This module prints through CUPS, on Linux and macOS.

python-escpos's `LP` is not used: it hides the job's number, and never reports a failure.
"""

import re
import subprocess

ANSWER_SECONDS = 2


def _run(*command: str, content: bytes = b"") -> tuple[bool, str]:
    try:
        done = subprocess.run(
            command, input=content, capture_output=True, timeout=ANSWER_SECONDS, check=False
        )
    except subprocess.TimeoutExpired as error:
        raise TimeoutError from error
    return done.returncode == 0, done.stdout.decode(errors="replace")


def _first_words(text: str) -> list[str]:
    return re.findall(r"(?m)^\S+", text)


def names() -> list[str]:
    return _first_words(_run("lpstat", "-a")[1])


def submit(name: str, content: bytes) -> int:
    # Without usb-unidir, CUPS holds each job for seconds in case the printer has a reply.
    options = ("-t", "Bingo Hall slip", "-o", "raw", "-o", "usb-unidir=true")
    # This is the only command that is given the name, and there it can only be the value of -d.
    taken, answer = _run("lp", "-d", name, *options, content=content)
    if not taken or not (job := re.search(rf"{re.escape(name)}-(\d+)", answer)):
        raise OSError("The queue refused the slip.")
    return int(job[1])


def is_waiting(name: str, job: int) -> bool:
    answered, jobs = _run("lpstat", "-o")
    # Only the number is compared, because this list spells a name with accents in another way.
    return not answered or any(each.endswith(f"-{job}") for each in _first_words(jobs))


def withdraw(name: str, job: int) -> None:
    _run("cancel", f"job-{job}")  # A bare number could be taken for a queue's name.
