"""This is the command behind `scripts/bench`. It runs one benchmark and prints its figures."""

import json
import resource
import signal
import sys
from argparse import ArgumentParser

from benchmarks import camera, crash, fanout, guests, history, house, link, rush, till
from benchmarks.rig.bench import Bench, Fault

BENCHMARKS = {
    each.__name__.rpartition(".")[2]: each
    for each in (fanout, rush, house, guests, till, history, crash, camera, link)
}
OPEN_FILES = 8192
LONGEST_SECONDS = 1800


def _allow_many_sockets() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(OPEN_FILES, hard)), hard))


def _stop(number: int, _frame: object) -> None:
    raise Fault(f"Stopped by {signal.Signals(number).name}.")


def main() -> None:
    parser = ArgumentParser(prog="scripts/bench", description="Measure the real server.")
    parser.add_argument("name", choices=BENCHMARKS)
    parser.add_argument("--json", action="store_true", help="print the result as one line of JSON")
    parser.add_argument("--quick", action="store_true", help="a small trial, not a measurement")
    parser.add_argument("--devices", type=int, default=0, help="for house (default: 1,000)")
    parser.add_argument("--seed", type=int, default=1, help="for link: its games and faults")
    asked = parser.parse_args()
    if sys.platform != "linux":
        parser.error("the benchmarks read /proc, so they need Linux")
    _allow_many_sockets()
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGALRM):
        signal.signal(number, _stop)
    signal.alarm(LONGEST_SECONDS)
    try:
        with Bench(quick=asked.quick, devices=asked.devices, seed=asked.seed) as bench:
            figures = BENCHMARKS[asked.name].run(bench)
    except Fault as fault:
        sys.exit(f"{asked.name}: {fault}")
    result = {"name": asked.name, "quick": asked.quick, **figures}
    if asked.json:
        print(json.dumps(result))
    else:
        print("\n".join(f"{key:<24}{value}" for key, value in result.items()))


main()
