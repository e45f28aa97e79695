"""Run schemathesis against the API of a throw-away hall in mid-game.

It fails on any 5xx answer, or if it gets no sale, no ball or no claim accepted.
"""

import json
import signal
import socket
import sys
from argparse import ArgumentParser

from benchmarks.fuzz.known import linked_passes, what_is_known, what_is_known_of_links
from benchmarks.fuzz.steering import BALL, CLAIM, SALE
from benchmarks.rig.bench import LOOPBACK, Bench, Fault, Hall, say
from benchmarks.rig.staff import CSRF, Station

# These would reach outside the hall (a printer's address, a backup folder), sign the fuzzer out,
# or stop everything else.
LEFT_OUT = (
    r"printer|backup|restore|/(sign-in|sign-out|switch|v1/lock)/|/staff/\{|password"
    r"|/pause/|play/exclusion"
)
PLAY = r"\}/(sales|balls|claims)/$"
EVERY_ROUTE = "."
LONGEST_SECONDS = 3600


def _tally(bench: Bench) -> str:
    answers = [line.split(" ", 1) for line in (bench.folder / "answers.txt").open()]
    # schemathesis also tries the methods that an address does not have.
    routes = {route for status, route in answers if status != "405"}
    never_done = routes - {route for status, route in answers if status.startswith("2")}
    return (
        f"Always refused:\n{''.join(sorted(never_done))}\n"
        f"{len(answers):,} requests to {len(routes)} routes, "
        f"of which {len(routes) - len(never_done)} did their work at least once."
    )


def _played(bench: Bench) -> bool:
    """Print how many of the fuzzer's own sales, balls and claims were accepted."""
    answers = [line.strip().split(" ", 1) for line in (bench.folder / "answers.txt").open()]
    played = True
    for name, wanted in (("Sales", SALE), ("Balls", BALL), ("Claims", CLAIM)):
        statuses = [status for status, route in answers if route == wanted]
        accepted = sum(status.startswith("2") for status in statuses)
        print(f"{name}: {accepted} accepted of {len(statuses)}.")
        played &= accepted > 0 or not statuses
    steps = (bench.folder / "steering.txt").read_text().split()
    failures = sum(status.startswith("5") for status in steps)
    print(f"{len(steps):,} more requests kept the game going, and {failures} got a 5xx.")
    return played and not failures


def fuzz(bench: Bench, seed: int, examples: int, routes: str | None, *, linked: bool) -> bool:
    say("Playing a session")
    hall = Hall(bench, bench.folder / "hall").prepare("link" if linked else "play", 40)
    server = hall.prepare("staff-without-jobs").serve(BINGOHALL_LINK_HOST=LOOPBACK)
    station = Station(hall, "everyone", server.port)
    with socket.create_server((LOOPBACK, 0)) as probe:
        link_port = probe.getsockname()[1]
    known = what_is_known_of_links(station, link_port) if linked else what_is_known(station)
    known |= {"port": server.port, "link_port": link_port}
    (bench.folder / "steering.txt").touch()
    (bench.folder / "answers.txt").touch()
    station.get("schema/")  # It is made on first use, which schemathesis might not wait for.
    site, cookie = f"http://{LOOPBACK}:{server.port}", hall.facts["cookies"]["everyone"]
    options = {
        "url": site,
        "checks": "not_a_server_error",
        "phases": "coverage,fuzzing",
        "seed": seed,
        "max-examples": examples,
        "exclude-path-regex": LEFT_OUT,
        "suppress-health-check": "all",
        "max-redirects": 0,
        "request-timeout": 120,
    }
    clean = True
    # Play goes first as well. Its steering ends each session that it has played out, and a fuzzed
    # schedule or price list can leave no other that will open.
    whole = linked_passes(station, known) if linked else (PLAY, EVERY_ROUTE)
    for paths in [routes] if routes else whole:
        (bench.folder / "known.json").write_text(json.dumps(known))
        say(f"Fuzzing the addresses that match {paths}")
        fuzzer = bench.start(
            *(sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()"),
            *("run", f"{site}/api/v1/schema/", "--no-shrink", f"--header=X-CSRFToken: {CSRF}"),
            f"--header=Cookie: sessionid={cookie}; csrftoken={CSRF}",
            f"--include-path-regex={paths}",
            *(f"--{name}={value}" for name, value in options.items()),
            NO_PROXY=LOOPBACK,
            SCHEMATHESIS_HOOKS="benchmarks.fuzz.hooks",
            FUZZ_FOLDER=str(bench.folder),
        )
        clean &= fuzzer.succeeds()
        print(fuzzer.output)
        station.rest()
    print(_tally(bench))
    clean &= _played(bench)
    if not clean:
        print(f"The server's log:\n{server.output}")
    station.get("receipts/")  # Had it been signed out, every answer would have been a harmless 401.
    return clean


def main() -> None:
    parser = ArgumentParser(prog="scripts/fuzz", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--examples", type=int, default=25, help="for each route (default: 25)")
    parser.add_argument("--routes", help="only addresses that match this")
    parser.add_argument("--links", action="store_true", help="the links' routes, in a linked game")
    asked = parser.parse_args()
    for number in (signal.SIGTERM, signal.SIGALRM):
        signal.signal(number, signal.default_int_handler)
    signal.alarm(LONGEST_SECONDS)
    try:
        with Bench(quick=False) as bench:
            clean = fuzz(bench, asked.seed, asked.examples, asked.routes, linked=asked.links)
            sys.exit(0 if clean else 1)
    except Fault as fault:
        sys.exit(str(fault))


main()
