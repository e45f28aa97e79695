"""This report estimates when each pot will be won, and for how much."""

from datetime import date, timedelta

from core.words import short_date
from games.rules.room_odds import allows_for_the_draw
from games.selectors.linking import link_plans
from progressives.models import Pot
from reports.framework import (
    WHEN,
    Cell,
    Filter,
    ReportRequest,
    Result,
    Table,
    count,
    day,
    money,
    percent,
    report,
    text,
)
from reports.framework.results import line_charts
from reports.rules.forecast import Prospect, gone_by
from reports.selectors.forecast import Outlook
from reports.selectors.names import POT

CHART_DAYS = 60
METHOD = {
    "Faces": "The average of each type of session over the last eight weeks, or tonight's sales "
    "if they are higher or final, or the number typed in. Copies of one face count once.",
    "Pots won by the count": "The chance that some face is complete within the count. All faces "
    "hear the same calls, so it is averaged over every way that the calls can fall among the five "
    "columns. Treating faces as independent would overstate it.",
    "Lucky-number pots": "Each part has 1 chance in 75 of closing on the lucky number, however "
    "many faces play. That is scaled by tickets sold for each regular book.",
    "Date and prize": "The pot is followed through a year of the schedule by its own rules of "
    "growth, count, cap and MUST GO. The likely date is when it is as likely as not to have gone, "
    "and the likely prize is what it would pay then.",
    "Assumed": "A fair draw, random faces, no missed bingo, and sales that do not rise with the "
    "pot. Wilds count as ordinary calls. Balls already called in a game in play are ignored.",
}


def _bp(chance: float) -> int:
    return round(chance * 10_000)


def _by(prospects: list[Prospect], on: date) -> float:
    """Return the chance that the pot has been won by the end of this day."""
    return max((each.gone_by for each in prospects if each.coming.day <= on), default=0.0)


def _lack(pot: Pot, prospects: list[Prospect]) -> str:
    """Say why the pot cannot be forecast, or return "" if it can."""
    if not prospects:
        return "No scheduled session plays for it."
    if not pot.plan.lucky and not any(each.coming.faces for each in prospects):
        return "No sales to go by. Type in the faces."
    return ""


def _remark(pot: Pot, prospects: list[Prospect]) -> str:
    coming_sessions = [each.coming for each in prospects if not pot.plan.lucky]
    must_go = next((each.coming.day for each in prospects if each.stake.must_go), None)
    remarks = {
        f"MUST GO on {must_go and short_date(must_go)}.": must_go,
        "Unlikely within a year.": not gone_by(prospects, 0.5),
        "Sessions with no sales to go by are given no chance.": not all(
            s.faces for s in coming_sessions
        ),
        "Faces taken as independent.": not all(
            allows_for_the_draw(s.ways) for s in coming_sessions
        ),
    }
    return " ".join(words for words, applies in remarks.items() if applies)


def _play(pot: Pot, prospect: Prospect) -> list[Cell]:
    counted = [None, None] if pot.plan.lucky else [prospect.stake.count, prospect.coming.faces]
    return [prospect.stake.prize_cents, *counted]


def _summary(
    request: ReportRequest, pot: Pot, prospects: list[Prospect], today: date
) -> list[Cell]:
    name = request.link(
        pot.name, "forecast", first=None, last=None, pot=pot.code, faces=request["faces"]
    )
    if lack := _lack(pot, prospects):
        return [name, *[None] * 9, lack]
    likely, late = gone_by(prospects, 0.5), gone_by(prospects, 0.9)
    return [
        name,
        *_play(pot, prospects[0]),
        _bp(prospects[0].chance),
        _bp(_by(prospects, today)),
        likely.coming.day if likely else None,
        likely.stake.prize_cents if likely else None,
        late.coming.day if late else None,
        late.stake.prize_cents if late else None,
        _remark(pot, prospects),
    ]


PLAY = [
    money("prize_cents", "Prize", summed=False),
    count("count", "Count", summed=False),
    count("faces", "Faces", summed=False),
]


def _sessions(futures: dict[Pot, list[Prospect]]) -> Table:
    rows: list[list[Cell]] = [
        [
            each.coming.day,
            f"{each.coming.name} (MUST GO)" if each.stake.must_go else each.coming.name,
            *_play(pot, each),
            *map(_bp, (each.chance, each.goes_here, each.gone_by)),
        ]
        for pot, prospects in futures.items()
        for each in prospects
    ]
    chances = [
        percent("chance_if_still_there_bp", "Chance if still there"),
        percent("goes_here_bp", "Goes here"),
        percent("gone_by_then_bp", "Gone by then"),
    ]
    columns = [*WHEN, *PLAY, *chances]
    return Table("session-by-session", "Session by session", columns, rows, optional=True)


@report(
    "forecast",
    "Pot forecast",
    "The chance that each pot goes tonight, and when and for how much it is likely to go.",
    group="Games and pots",
    icon="star",
    filters=[POT, Filter("faces", "Faces in play, if not the usual", kind="number")],
    dates="none",
    heavy=True,
)
def forecast(request: ReportRequest) -> Result:
    outlook, faces = Outlook(), int(request["faces"]) if request["faces"] else None
    pots = [pot for pot in Pot.objects.filter(retired=False) if request["pot"] in ("", pot.code)]
    futures = {pot: outlook.prospects(pot, faces) for pot in pots}
    columns = [
        text("pot", "Pot"),
        *PLAY,
        percent("next_session_bp", "Next session"),
        percent("tonight_bp", "Tonight"),
        day("likely_on", "Likely date"),
        money("likely_prize_cents", "Likely prize", summed=False),
        day("very_likely_on", "9 in 10 by"),
        money("very_likely_prize_cents", "Prize by then", summed=False),
        text("remarks", "Remarks"),
    ]
    rows = [_summary(request, pot, futures[pot], outlook.today) for pot in pots]
    note = "Prize, count and faces are the next session's. Tonight is all of today's sessions."
    note += " A link's pot is not forecast." if link_plans() else ""
    known = {pot: each for pot, each in futures.items() if not _lack(pot, each)}
    method = [text("subject", "Subject"), text("how", "How")]
    tables = [
        Table("pots", "Pots", columns, rows, note=note, empty="The hall has no pots."),
        _sessions(known if request["pot"] else {}),
        Table("method", "Method", method, list(METHOD.items())),
    ]
    days = [outlook.today + timedelta(days=n) for n in range(CHART_DAYS)]
    lines = {pot.name: [_bp(_by(known[pot], on)) for on in days] for pot in known}
    title = "The chance that it has gone by each date"
    return Result(tables, charts=line_charts(title, days, lines, "percent"))
