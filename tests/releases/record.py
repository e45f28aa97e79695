"""Keep what this version stores, names and says, for every later one to be tested against."""

import shutil
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tests.support.processes import CHECKOUT, Installation

SAMPLES = ("ontario", "alberta", "club")
HERE = Path(__file__).resolve().parent


def play(sample, folder):
    """Play a hall in a data folder of its own. No setting can point it at a real one."""
    with tempfile.TemporaryDirectory() as scratch:
        hall = Installation(Path(scratch))
        ours = ("BINGOHALL_", "DATABASE_URL", "REDIS_URL")
        hall.env = {name: value for name, value in hall.env.items() if not name.startswith(ours)}
        hall.env["BINGOHALL_DATA_DIR"] = str(hall.data_dir)
        code = f"from tests.releases import playing; playing.record({sample!r}, {str(folder)!r})"
        ran = hall.run("shell", "-v0", "--command", code, seconds=1800)
    if ran.returncode:
        sys.exit(f"{ran.stdout}{ran.stderr}\nThe {sample} hall failed. Nothing was recorded.")


def record(release):
    """The release's folder appears only once all of it has been made."""
    print(f"Playing the sample halls: {', '.join(SAMPLES)}", flush=True)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as halls:
        made = Path(scratch, release.name)
        made.mkdir()
        list(halls.map(partial(play, folder=made), SAMPLES))
        shutil.move(made, release)


def passes_its_tests(release):
    tests = [sys.executable, "-m", "pytest", "-q", "--tb=short", HERE, "-k", f"{release.name}/"]
    return subprocess.run(tests, cwd=CHECKOUT, check=False).returncode == 0


if __name__ == "__main__":
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    release = HERE / project["version"]
    if release.exists():
        sys.exit(f"{release.name} is already recorded. Raise the version in pyproject.toml first.")
    record(release)
    folder = release.relative_to(CHECKOUT)
    if not passes_its_tests(release):
        sys.exit(f"{folder} fails its own tests. Mend that, delete the folder, and record again.")
    print(f"Recorded {release.name}. Commit {folder}.")
