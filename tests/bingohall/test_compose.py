"""docker-compose.yml passes on every setting, and the manual lists every one."""

import re

import yaml

from tests.support.processes import CHECKOUT

SERVICES = yaml.safe_load((CHECKOUT / "docker-compose.yml").read_text())["services"]
# These describe the containers themselves, so the file sets them.
FIXED = {"BINGOHALL_DATA_DIR", "BINGOHALL_IN_CONTAINER", "DATABASE_URL", "REDIS_URL"}


def test_every_setting_is_in_the_manual_and_reaches_each_of_the_halls_containers():
    manual = (CHECKOUT / "docs/operations.md").read_text(encoding="utf-8")
    table = manual.partition("\n## Settings\n")[2].partition("\n## ")[0]
    documented = set(re.findall(r"(?m)^\| `(\w+)` \|", table))
    source = (CHECKOUT / "bingohall/settings.py").read_text(encoding="utf-8")
    assert set(re.findall(r'"(BINGOHALL_\w+|[A-Z]+_URL)"', source)) <= documented
    assert documented > FIXED
    for name in ("web", "worker", "beat"):
        passed = SERVICES[name]["environment"]
        assert documented - passed.keys() == set(), "Add these to docker-compose.yml"
        for setting in documented - FIXED:
            assert passed[setting].startswith(f"${{{setting}:-"), setting
        assert "${BINGOHALL_SECOND_DISK:-second-disk}:/second-disk" in SERVICES[name]["volumes"]
