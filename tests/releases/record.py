"""Keep what this version stores and names, for every later one to be tested against."""

import json
import sys
import tempfile
import tomllib
from pathlib import Path

from tests.support.processes import CHECKOUT, Installation

SAMPLES = ("ontario", "alberta")


def succeed(hall, *arguments):
    ran = hall.run(*arguments, seconds=1800)
    if ran.returncode:
        sys.exit(ran.stdout + ran.stderr)
    return ran.stdout


def keep(hall, module, function, file):
    code = f"import json, {module}; print(json.dumps({module}.{function}()))"
    found = json.loads(succeed(hall, "shell", "-v0", "--command", code))
    file.write_text(json.dumps(found, indent=1) + "\n", encoding="utf-8")


def record(folder):
    for sample in SAMPLES:
        print(f"Playing a day in {sample.title()}")
        with tempfile.TemporaryDirectory() as scratch:
            hall = Installation(Path(scratch))
            for name in ("DATABASE_URL", "REDIS_URL"):
                hall.env.pop(name, None)
            succeed(hall, "simulate", "--sample", sample, "--players", 30)
            succeed(hall, "backup", folder / f"{sample}-backup.zip")
            succeed(hall, "export_setup", folder / f"{sample}-set-up.json")
            figures = folder / f"{sample}-figures.json"
            keep(hall, "tests.releases.figures", "report_figures", figures)
            keep(hall, "tests.releases.names", "public_names", folder / "names.json")


if __name__ == "__main__":
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    release = Path(__file__).resolve().parent / project["version"]
    if release.exists():
        sys.exit(f"{release.name} is already recorded. Raise the version in pyproject.toml first.")
    release.mkdir()
    record(release)
    print(f"Recorded {release.name}. Commit {release.relative_to(CHECKOUT)}.")
