import json
import subprocess
import sys

import pytest

from tests.support.processes import CHECKOUT


@pytest.mark.slow
@pytest.mark.standalone
@pytest.mark.skipif(sys.platform != "linux", reason="The benchmarks need Linux")
def test_a_short_run_of_the_crash_benchmark_loses_nothing():
    command = [sys.executable, "-m", "benchmarks", "crash", "--quick", "--json"]
    run = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    result = json.loads(run.stdout.splitlines()[-1])
    sound = {"kills": 2, "lost": 0, "doubled": 0, "audit_ok": True, "same_ball": True}
    for figures in filter(None, (result, result["postgresql"])):
        assert {key: figures[key] for key in sound} == sound
        assert figures["acknowledged"]["sales"] > 0
        assert figures["disk_audit_ok"]
