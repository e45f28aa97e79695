"""In a cycle of scripts, whichever loads first finds the others' constants still undefined."""

import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

STATIC = Path(__file__).resolve().parent.parent / "static"
# A type that JSDoc imports is in a comment, so its line does not begin with either word.
IMPORT = re.compile(r'^(?:import |(?:import|export) [^;"]*?\bfrom )"(\.[^"]+)"', re.MULTILINE)


def imports_in(folder):
    return {
        script: {(script.parent / name).resolve() for name in IMPORT.findall(script.read_text())}
        for script in folder.resolve().rglob("*.js")
    }


def test_scripts_import_one_another_without_a_cycle():
    imports = imports_in(STATIC)
    assert STATIC / "floor/console/state.js" in imports[STATIC / "floor/console/console.js"]
    assert set(TopologicalSorter(imports).static_order()) == set(imports)


def test_a_cycle_is_found_through_every_form_of_import(tmp_path):
    (tmp_path / "a.js").write_text('import {\n  b,\n} from "./b.js";')
    (tmp_path / "b.js").write_text('export { b } from "./c.js";')
    (tmp_path / "c.js").write_text('import "./a.js";')
    with pytest.raises(CycleError):
        TopologicalSorter(imports_in(tmp_path)).prepare()
