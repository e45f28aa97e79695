"""This report tests whether the blower, or the software, draws every ball fairly."""

from django.db.models import Exists, OuterRef

from games.models import CallEntry, Game
from games.rules.record import BALLS, label
from reports.framework import (
    Cell,
    Chart,
    Filter,
    ReportRequest,
    Result,
    Stat,
    Table,
    count,
    figure,
    report,
    text,
)
from reports.rules.blower import LEAST_DRAWS, Finding, Tally, examine
from turbo.models import TurboGame

SOFTWARE = {"software": "Software, with Turbo"}
NOTES = [
    "A ball is expected by its chance at each draw for which it was still inside, so short games "
    "and long ones both count fairly. A corrected call counts as the true ball. A wild or free "
    "number is not a draw, but its ball is if it comes up later and is entered.",
    "Two tests are made: of all 75 balls together, and of the one furthest out. The alarm is "
    "raised if either chance is under 0.5%, so a fair blower raises it in about 1 period in 100. "
    "Confirm an alarm on other dates, and count and weigh the balls.",
    "Turbo games are among the software's draws. A game that had both software and hand-entered "
    "draws is left out.",
]


def _tally(request: ReportRequest) -> Tally:
    software = request["source"] == "software"
    log = CallEntry.objects.filter(game=OuterRef("id"))
    games = Game.objects.filter(
        ~Exists(log.filter(by_software=not software)),
        session__business_date__range=request.dates,
        turn__gt=0,
    )
    tally = Tally()
    for game in games.order_by().only(*Game.CALLING_FIELDS).iterator():
        tally.add(game.drawn, software=game.calling if software else None)
    if software:
        turbo = TurboGame.objects.filter(session__business_date__range=request.dates)
        for calls in filter(None, turbo.order_by().values_list("calls", flat=True).iterator()):
            tally.add(calls)
    return tally


def _verdict(finding: Finding) -> Stat:
    if not finding.enough:
        return Stat("finding", "Finding", "Too few draws", "text", f"It takes {LEAST_DRAWS}")
    if finding.biased:
        suspects = ", ".join(map(label, finding.suspects[:8])) or "the whole set"
        if more := finding.suspects[8:]:
            suspects += f" and {len(more)} more"
        return Stat("finding", "Finding", "Looks biased", "text", f"Check {suspects}", "bad")
    return Stat("finding", "Finding", "Looks fair", "text", "No more uneven than chance", "good")


def _flag(score: float) -> str:
    return "Too often" if score > 0 else "Too seldom"


def _stats(finding: Finding, tally: Tally) -> list[Stat]:
    def chance_bp(chance: float) -> int | None:
        return round(chance * 10_000) if finding.enough else None

    note = "Chance of this if fair"
    return [
        _verdict(finding),
        Stat("draws", "Draws", sum(tally.seen), "count", f"In {tally.games:,} games"),
        Stat("all_balls_bp", "All balls", chance_bp(finding.spread_chance), "percent", note),
        Stat("furthest_ball_bp", "Furthest ball", chance_bp(finding.worst_chance), "percent", note),
    ]


@report(
    "ball-frequency",
    "Ball frequency",
    "Whether any ball comes up more or less often than chance allows.",
    group="Audit",
    place=5,
    icon="ball",
    filters=[Filter("source", "Drawn by", lambda: SOFTWARE, blank="The blower")],
)
def ball_frequency(request: ReportRequest) -> Result:
    tally = _tally(request)
    finding = examine(tally)
    rows: list[list[Cell]] = [
        [
            label(ball),
            tally.seen[ball],
            round(tally.expected[ball], 1),
            round(tally.score(ball), 1) + 0.0,  # Adding zero turns -0.0 into 0.0.
            _flag(tally.score(ball)) if ball in finding.suspects else "",
        ]
        for ball in BALLS
        if tally.games
    ]
    columns = [
        text("ball", "Ball"),
        count("drawn", "Drawn"),
        figure("expected", "Expected"),
        figure("deviation", "Deviation"),
        text("flag", "Flag"),
    ]
    table = Table(
        "balls", "Balls", columns, rows, note="A deviation beyond 4 either way is flagged."
    )
    title = "How far each ball is from expected, in standard deviations"
    series = {"Deviation": table.values("deviation")}
    chart = Chart(title, table.values("ball"), series, kind="figure")
    return Result([table], _stats(finding, tally), [chart], NOTES)
