"""This benchmark times a ball to 20 monitors, with and without the ball camera on them."""

from benchmarks.rig.bench import (
    BLOCK,
    Bench,
    Fault,
    Figures,
    median,
    new_hall,
    percentile,
    ratio,
    say,
)
from benchmarks.rig.filming import Film, Filmed
from benchmarks.rig.pushing import BALLS, Calling
from benchmarks.rig.screens import Room
from benchmarks.rig.staff import Caller, Station, tills

MONITORS = 20
FEWEST_FRAMES_A_SECOND = 10
WARM_UP = 5
UNTIL_STOPPED_SECONDS = 1.1


def run(bench: Bench) -> Figures:
    balls = bench.size(BALLS, 10)
    hall = new_hall(bench)
    port = hall.serve().port
    caller = Caller(Station(hall, "caller", port))
    caller.fill_house(tills(hall, port)[0])
    calling = Calling(caller, Room(bench), port, MONITORS)
    film = Film(Station(hall, "caller", port), port, MONITORS)
    without: list[float] = []
    with_camera: list[float] = []
    filmed: list[Filmed] = []

    for _ in range(WARM_UP):
        calling.ball()
    for done in range(0, balls, BLOCK):
        count = min(BLOCK, balls - done)
        calling.room.idle(UNTIL_STOPPED_SECONDS)
        without += [calling.ball() for _ in range(count)]
        with film.rolling(filmed):
            with_camera += [calling.ball() for _ in range(count)]
        say(
            f"{median(with_camera[-count:])} ms with the camera, {median(without[-count:])} without"
        )

    calling.require_the_truth()
    seconds = sum(each.seconds for each in filmed)
    by_monitor = zip(*(each.pictures for each in filmed), strict=True)
    frames_a_second = round(min(map(sum, by_monitor)) / seconds, 1)
    stalled_bytes = min(each.stalled_bytes for each in filmed)
    if calling.missed:
        raise Fault(f"{calling.missed} balls did not reach a screen.")
    if frames_a_second < FEWEST_FRAMES_A_SECOND and not bench.quick:
        raise Fault(f"A monitor got only {frames_a_second} frames a second.")
    if not stalled_bytes:
        raise Fault("The stalled monitor did not stall.")
    return {
        "ball_vs_no_camera": ratio(median(with_camera), median(without)),
        "p95_vs_no_camera": ratio(percentile(with_camera, 0.95), percentile(without, 0.95)),
        "camera_ms": median(with_camera),
        "no_camera_ms": median(without),
        "frames_a_second": frames_a_second,
        "frame_bytes": len(film.pictures[0]),
        "monitors": MONITORS,
        "stalled_bytes": stalled_bytes,
        "stills": len(list(hall.folder.glob("stills/*/*.jpg"))),
        "balls": balls,
    }
