"""This module makes halls with a history. Loading is slow, so they are kept for the next run."""

import hashlib
import json
import os
import shutil
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from benchmarks.rig.bench import CHECKOUT, Bench, Hall, say

KEPT_IN = CHECKOUT / ".bench_cache"
MONTH, YEAR = 30, 365
SOURCES = ("*/migrations/*.py", "benchmarks/halls/*.py")


def _edition(bench: Bench) -> str:
    """Return the cache's key. A kept hall is good for one day, and one version of the tables."""
    files = sorted(path for pattern in SOURCES for path in CHECKOUT.glob(pattern))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
    return f"{datetime.now(UTC):%F}-{digest[:12]}{'-quick' if bench.quick else ''}"


def _load(bench: Bench, folder: Path, days: int) -> None:
    night = folder.with_name("night")
    if not (night / "facts.json").exists():
        say("Playing one session, to be copied")
        shutil.rmtree(night, ignore_errors=True)
        _finish(Hall(bench, night).prepare("play", bench.size(175, 10)))
    say(f"Loading {days} days of history")
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(night, folder, ignore=shutil.ignore_patterns("facts.json"))
    _finish(Hall(bench, folder).prepare("copy", days))


def _finish(hall: Hall) -> None:
    (hall.folder / "facts.json").write_text(json.dumps(hall.facts))


def hall_with_history(bench: Bench, days: int) -> Hall:
    kept = KEPT_IN / _edition(bench) / f"{days}-days"
    KEPT_IN.mkdir(exist_ok=True)
    with FileLock(KEPT_IN / "lock"):
        for stale in KEPT_IN.iterdir():
            if stale.is_dir() and stale != kept.parent:
                shutil.rmtree(stale)
        if not (kept / "facts.json").exists():
            _load(bench, kept, days)
        hall = Hall(bench, Path(shutil.copytree(kept, bench.folder / kept.name)))
    os.sync()  # Or the copy would still be going to the disk while writes are timed.
    hall.facts = json.loads((kept / "facts.json").read_text())
    return hall.prepare("staff-without-jobs")


def whole_history(hall: Hall, report: str) -> str:
    return f"reports/{report}/?from={hall.facts['first_day']}&to={hall.facts['last_day']}"
