"""schemathesis against the API of a throw-away hall in mid-game. It fails on any 5xx answer."""

import signal
import sys
from argparse import ArgumentParser

from benchmarks.rig.bench import LOOPBACK, Bench, Fault, new_hall, say
from benchmarks.rig.staff import CSRF, Caller, Station, basket

# These would reach outside the hall (a printer's address, a backup folder), or sign the fuzzer out.
LEFT_OUT = r"printer|backup|restore|/(sign-in|sign-out|switch|lock)/|/staff/\{|password"
LONGEST_SECONDS = 1800


def fuzz(bench: Bench, seed: int, examples: int) -> bool:
    hall = new_hall(bench)
    server = hall.serve()
    station = Station(hall, "everyone", server.port)
    caller = Caller(station)
    station.post(caller.sales, **basket())
    call = caller.next_call()
    station.post(caller.at("balls/"), **call)
    site, cookie = f"http://{LOOPBACK}:{server.port}", hall.facts["cookies"]["everyone"]
    # Random ids would get no further than a 404. In a new hall, these rows are the first.
    known = {"game_id": caller.game["id"], "receipt": 1}
    known |= dict.fromkeys(("session_id", "drawer_id", "perm_id"), 1)
    lines = (f'"path.{name}" = "{value}"' for name, value in known.items())
    (bench.folder / "schemathesis.toml").write_text("\n".join(["[parameters]", *lines]))
    options = {
        "url": site,
        "checks": "not_a_server_error",
        "phases": "fuzzing",
        "seed": seed,
        "max-examples": examples,
        "exclude-path-regex": LEFT_OUT,
        "suppress-health-check": "all",
        "max-redirects": 0,
        "request-timeout": 120,
    }
    say("Fuzzing")
    fuzzer = bench.start(
        *(sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()"),
        *("run", f"{site}/api/v1/schema/", "--no-shrink", f"--header=X-CSRFToken: {CSRF}"),
        f"--header=Cookie: sessionid={cookie}; csrftoken={CSRF}",
        *(f"--{name}={value}" for name, value in options.items()),
        NO_PROXY=LOOPBACK,
    )
    clean = fuzzer.succeeds()
    print(fuzzer.output if clean else f"{fuzzer.output}\nThe server's log:\n{server.output}")
    station.rest()
    station.get("receipts/")  # Had it been signed out, every answer would have been a harmless 401.
    return clean


def main() -> None:
    parser = ArgumentParser(prog="scripts/fuzz", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--examples", type=int, default=25, help="for each route (default: 25)")
    asked = parser.parse_args()
    for number in (signal.SIGTERM, signal.SIGALRM):
        signal.signal(number, signal.default_int_handler)
    signal.alarm(LONGEST_SECONDS)
    try:
        with Bench(quick=False) as bench:
            sys.exit(0 if fuzz(bench, asked.seed, asked.examples) else 1)
    except Fault as fault:
        sys.exit(str(fault))


main()
