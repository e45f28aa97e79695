"""This module stages Python and the pinned libraries for Windows, and keeps them for next time."""

import hashlib
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

from packaging.requirements import Requirement

from installer.notices import notices

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "dist" / "staging"
PYTHON = "3.12"
# pip would judge a pin's marker by the machine that it runs on.
WINDOWS = {
    "os_name": "nt",
    "sys_platform": "win32",
    "platform_system": "Windows",
    "platform_machine": "AMD64",
    "python_version": PYTHON,
    "python_full_version": f"{PYTHON}.0",
}
# Windows 10 has its own C library, so conda's `ucrt` is left out.
BUNDLED = (
    "python",
    "bzip2",
    "libexpat",
    "libffi",
    "liblzma",
    "libsqlite",
    "libzlib",
    "openssl",
    "vc14_runtime",
)
BESIDE_PYTHON = ("python*.exe", "python*.dll", "vcruntime140*.dll", "msvcp140.dll", "zlib.dll")
BESIDE_MODULES = ("ffi-*.dll", "lib*.dll", "sqlite3.dll", "zlib.dll")
UNUSED = (
    "DLLs/_t[ek]*.pyd",
    "Lib/ensurepip",
    "Lib/idlelib",
    "Lib/lib2to3",
    "Lib/pydoc_data",
    "Lib/test",
    "Lib/tkinter",
    "Lib/turtledemo",
    "Lib/site-packages/bin",
    "Lib/site-packages/adodbapi",
    "Lib/site-packages/isapi",
    "Lib/site-packages/pythonwin",
    "Lib/site-packages/PyWin32.chm",
    "Lib/site-packages/win32/Demos",
    "Lib/site-packages/win32/test",
    "Lib/site-packages/win32com",
    "Lib/site-packages/win32comext",
    "Lib/site-packages/django/contrib/gis",
    "Lib/site-packages/django/contrib/*/locale",
    "Lib/site-packages/django/conf/locale/*/LC_MESSAGES",
    "Lib/site-packages/rest_framework/locale",
)


def run(*command: object) -> None:
    subprocess.run([str(word) for word in command], check=True)


def pins_for_windows(lines: Iterable[str]) -> list[str]:
    pins = [Requirement(text) for line in lines if (text := line.partition("#")[0].strip())]
    return [f"{p.name}{p.specifier}" for p in pins if not p.marker or p.marker.evaluate(WINDOWS)]


def _conda_python(name: str, *options: str) -> Path:
    folder = BUILD / name
    done = folder / "whole"
    if not done.exists():
        shutil.rmtree(folder, ignore_errors=True)
        channel = ("--override-channels", "--channel", "conda-forge")
        run("micromamba", "create", "-qy", "-p", folder, *options, *channel, f"python={PYTHON}")
        done.touch()
    return folder


def _own_python() -> Path:
    """Return a Python for this machine of the bundled version, which can compile for it."""
    return _conda_python(f"python-{PYTHON}-here") / "bin" / "python"


def pip_install(folder: Path, *wanted: object) -> None:
    quietly = ("--quiet", "--disable-pip-version-check", "--root-user-action=ignore")
    options = ("--no-deps", "--no-compile", "--target", folder)
    run(_own_python(), "-m", "pip", "install", *quietly, *options, *wanted)


def compile_all(folder: Path) -> None:
    """Compile ahead, because the service may not write beside its program."""
    # An installed file's time is not its time here, so the compiled file must not check it.
    options = ("-qq", "--invalidation-mode", "unchecked-hash", "-s", folder)
    run(_own_python(), "-W", "ignore", "-m", "compileall", *options, folder)


def _copy_python(conda: Path, runtime: Path) -> None:
    skipped = shutil.ignore_patterns("site-packages", "__pycache__")
    for name in ("Lib", "DLLs"):
        shutil.copytree(conda / name, runtime / name, ignore=skipped)
    for patterns, source, target in (
        (BESIDE_PYTHON, conda, runtime),
        (BESIDE_MODULES, conda / "Library" / "bin", runtime / "DLLs"),
    ):
        for file in (file for pattern in patterns for file in source.glob(pattern)):
            shutil.copy(file, target)
    # With this file, Python ignores any other that the PC has, and the settings made for it.
    paths = runtime / f"python{PYTHON.replace('.', '')}._pth"
    paths.write_text("DLLs\nLib\nLib\\site-packages\nimport site\n")


def _trim(runtime: Path) -> None:
    for path in (path for pattern in UNUSED for path in list(runtime.glob(pattern))):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()


def staged_runtime() -> Path:
    pins = pins_for_windows((ROOT / "requirements.txt").read_text().splitlines())
    recipe = [(ROOT / "installer" / name).read_text() for name in ("runtime.py", "notices.py")]
    wanted = hashlib.sha256("\n".join([*pins, *recipe]).encode()).hexdigest()
    runtime, stamp = BUILD / "runtime", BUILD / "runtime.sha256"
    if stamp.exists() and stamp.read_text() == wanted:
        return runtime
    print("Staging Python and the libraries for Windows. This takes a few minutes, once.")
    stamp.unlink(missing_ok=True)
    shutil.rmtree(runtime, ignore_errors=True)
    conda = _conda_python(f"python-{PYTHON}-windows", "--platform", "win-64")
    _copy_python(conda, runtime)
    libraries = runtime / "Lib" / "site-packages"
    pip_install(libraries, "--platform", "win_amd64", "--only-binary", ":all:", *pins)
    text = notices(conda, BUNDLED, libraries)
    (runtime / "NOTICES.txt").write_text(text, encoding="utf-8-sig", newline="\r\n")
    _trim(runtime)
    compile_all(runtime / "Lib")
    stamp.write_text(wanted)
    return runtime
