"""This module gathers the licence of everything that the installer bundles into one text."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|ofl", re.IGNORECASE)
_NOT_TEXT = (".py", ".pyi", ".docx", ".rtf")
HEADING = """Bingo Hall's installer includes the software and fonts below, under their own licences.
The installer itself is made with NSIS, under the zlib/libpng licence."""


def _notice(title: str, licence: str, files: Iterable[Path]) -> str:
    texts = [
        file.read_text(encoding="utf-8", errors="replace").strip()
        for file in sorted(files)
        if file.is_file() and file.suffix.lower() not in _NOT_TEXT
    ]
    if not (licence or texts):
        raise SystemExit(f"{title} names no licence, so it cannot be bundled.")
    named = [f"Licence: {licence}"] if licence else []
    return "\n\n".join([f"{'=' * 78}\n{title}", *named, *dict.fromkeys(texts)])


def _of_conda(prefix: Path, names: Collection[str]) -> Iterator[str]:
    for record in sorted(prefix.glob("conda-meta/*.json")):
        package = json.loads(record.read_text())
        if package["name"] in names:
            files = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
            yield _notice(f"{package['name']} {package['version']}", package["license"], files)


def _of_library(library: Distribution) -> str:
    facts = library.metadata
    classes = [each for each in facts.get_all("Classifier", []) if each.startswith("License ::")]
    named = [*facts.get_all("License-Expression", []), *facts.get_all("License", []), *classes]
    files = [Path(file.locate()) for file in library.files or [] if _LICENCE_FILE.search(str(file))]
    return _notice(
        f"{library.name} {library.version}",
        named[0].removeprefix("License :: ") if named else "",
        files,
    )


def notices(conda: Path, conda_names: Collection[str], libraries: Path) -> str:
    found = sorted(distributions(path=[str(libraries)]), key=lambda each: each.name.lower())
    return "\n\n".join([HEADING, *_of_conda(conda, conda_names), *map(_of_library, found)]) + "\n"
