"""This report shares a month's proceeds among the charities that worked it."""

from collections import defaultdict
from collections.abc import Callable

from core.money import dollars
from hall.details.selectors.past_names import joined
from reports.framework import (
    Cell,
    Chart,
    Filter,
    Link,
    ReportRequest,
    Result,
    Stat,
    Table,
    count,
    day,
    money,
    report,
    text,
)
from reports.rules.proceeds import Sharing, share_month
from reports.selectors.books import Takings
from reports.selectors.charities import Worked, month_worked
from reports.selectors.links import opening, session_link
from sessions.models import BingoSession, Charity, Duty
from sessions.selectors.charities import share_in
from sessions.selectors.schedule import business_date_now

NO_CHARITY = "No charity assigned"
NOTES = [
    "The pool is divided by sessions worked, whatever each session took. Each share is rounded "
    "down, and the odd cents go to the largest remainders.",
    "A charity's shortage is the cash short in a session that it worked, less any cash over in "
    "that same session. It is taken from that charity's share alone.",
]


def _charities() -> dict[int, str]:
    return dict(Charity.objects.values_list("id", "name"))


def _charities_then(request: ReportRequest) -> dict[int, str]:
    """Return the names that the charities had on the report's dates."""
    names = defaultdict(list)
    duties = Duty.objects.filter(business_date__range=request.dates).order_by("business_date")
    for charity_id, name in duties.values_list("charity_id", "name"):
        names[charity_id].append(name)
    return {charity_id: joined(each) for charity_id, each in names.items()}


def _by_charity(worked: list[Worked]) -> list[list[Worked]]:
    """Group the sessions by charity, with those that have none last.

    Charities are in the order that they were added, so that a new name cannot move an odd cent.
    """
    groups = defaultdict(list)
    for each in worked:
        if each.counts or each.shortage_cents:
            groups[each.charity_id].append(each)
    return [groups[key] for key in sorted(groups, key=lambda key: (key is None, key))]


def _share_row(request: ReportRequest, group: list[Worked], share: int) -> list[Cell]:
    duty, short = group[-1].duty, sum(each.shortage_cents for each in group)
    licences = dict.fromkeys(each.duty.licence_number for each in group if each.duty)
    name = Link(NO_CHARITY, f"/charities/roster/?month={request.first}")
    if duty:
        name = request.link(
            joined(each.duty.name for each in group if each.duty),
            "charities",
            charity_id=duty.charity_id,
        )
    sessions = sum(each.counts for each in group)
    worked = f"{name.url}#sessions" if duty else name.url
    figures: list[Cell] = [Link(sessions, worked), share, Link(-short, worked), share - short]
    return [name, ", ".join(licences), *figures]


def _working(
    request: ReportRequest, takings: Takings, sharing: Sharing, rate: str, held: int
) -> Table:
    """Show each step from the month's sales to what is payable."""
    short = sharing.proceeds_cents - takings.net
    rows: list[list[Cell]] = [
        ["Sales", opening(request, takings.sales, "sales")],
        ["Prizes, and money put into pots", opening(request, -takings.prizes, "prize_costs")],
        ["Rounding, errors, and cash over or short", opening(request, takings.other, "other")],
        ["Net for the month", opening(request, takings.net, "net")],
        ["Charities' shortages, added back", short],
        ["Proceeds", sharing.proceeds_cents],
        [f"The charities' pool, at {rate}", sharing.pool_cents],
        ["Payable to the charities, after their shortages", sharing.pool_cents - held - short],
        ["Held for sessions with no charity", held],
        ["Kept by the hall", sharing.hall_cents],
    ]
    columns = [text("line", "Line"), money("amount_cents", "Amount", summed=False)]
    return Table(
        "working", "Working", columns, rows, note="The last three lines add up to the month's net."
    )


def _division(
    groups: list[list[Worked]], sharing: Sharing, asked: Callable[[Worked], bool]
) -> Table:
    """Show one charity every figure that its share is worked from, and the rest of the pool."""
    pool, whole = sharing.pool_cents, sum(each.counts for group in groups for each in group)
    rows: list[list[Cell]] = []
    other_sessions = other_cents = 0
    for group, share in zip(groups, sharing.shares_cents, strict=True):
        sessions = sum(each.counts for each in group)
        if not asked(group[0]):
            other_sessions, other_cents = other_sessions + sessions, other_cents + share
            continue
        name = joined(each.duty.name if each.duty else NO_CHARITY for each in group)
        rounded_down = pool * sessions // whole if whole else 0
        working = f"{dollars(pool)} × {sessions} ÷ {whole}" if whole else ""
        rows.append([name, sessions, working, rounded_down, share - rounded_down, share])
    if other_sessions:
        rows.append(["Worked by others", other_sessions, "The rest", other_cents, 0, other_cents])
    columns = [
        text("charity", "Charity"),
        count("sessions", "Sessions"),
        text("working", "Pool × sessions ÷ all sessions"),
    ]
    columns += [
        money("rounded_down_cents", "Rounded down"),
        money("odd_cent_cents", "Odd cent"),
        money("share_cents", "Share"),
    ]
    return Table("dividing-the-pool", "Dividing the pool", columns, rows, optional=True)


def _sessions(request: ReportRequest, worked: list[Worked]) -> Table:
    rows: list[list[Cell]] = [
        [
            each.session.business_date,
            session_link(each.session.id, each.session.name),
            each.duty.name if each.duty else NO_CHARITY,
            each.duty.licence_number if each.duty else "",
            ", ".join(each.duty.volunteers) if each.duty else "",
            int(each.counts),
            opening(request, each.takings.net, "net", session_id=each.session.id),
            opening(request, -each.shortage_cents, "over_short", session_id=each.session.id),
        ]
        for each in worked
    ]
    who = [text("charity", "Charity"), text("licence", "Licence"), text("volunteers", "Volunteers")]
    columns = [
        day("business_date", "Business date"),
        text("session", "Session"),
        *who,
        count("worked", "Worked"),
        money("net_cents", "Net"),
        money("shortage_cents", "Shortage"),
    ]
    return Table(
        "sessions", "Sessions", columns, rows, empty="No session sold anything in this month."
    )


def _cautions(
    request: ReportRequest, worked: list[Worked], sharing: Sharing, share_bp: int | None
) -> list[str]:
    unclosed = any(each.session.status != BingoSession.Status.CLOSED for each in worked)
    cautions = {
        "The month or one of its sessions is not over, so these figures can still change.": (
            unclosed or request.last >= business_date_now()
        ),
        "No percentage is set for this month. Set one under Charities.": share_bp is None,
        f"The month lost {dollars(-sharing.proceeds_cents)}. The hall bears the loss, and it is "
        "not carried forward.": sharing.proceeds_cents < 0,
        "The share of a session with no charity is held until it is given one.": any(
            each.counts and not each.duty for each in worked
        ),
    }
    return [words for words, applies in cautions.items() if applies]


@report(
    "charities",
    "Charities' statement",
    "A month's proceeds, shared by sessions worked, less each charity's own shortages.",
    group="Charities",
    place=1,
    icon="users",
    filters=[Filter("charity_id", "Charity", _charities, as_then=_charities_then)],
    dates="month",
)
def charity_statement(request: ReportRequest) -> Result:
    takings, worked = month_worked(*request.dates)
    groups, share_bp = _by_charity(worked), share_in(request.first)
    sharing = share_month(
        net_cents=takings.net,
        shortages_cents=sum(each.shortage_cents for each in worked),
        share_bp=share_bp or 0,
        sessions=[sum(each.counts for each in group) for group in groups],
    )
    shares = list(zip(groups, sharing.shares_cents, strict=True))
    held = sum(share for group, share in shares if not group[0].duty)

    def asked(each: Worked) -> bool:
        return request["charity_id"] in ("", str(each.charity_id))

    figures = [
        count("sessions", "Sessions"),
        money("share_cents", "Share"),
        money("shortages_cents", "Shortages"),
        money("payable_cents", "Payable"),
    ]
    cautions = " ".join(_cautions(request, worked, sharing, share_bp))
    table = Table(
        "shares",
        "Shares",
        [text("charity", "Charity"), text("licence", "Licence"), *figures],
        [_share_row(request, group, share) for group, share in shares if asked(group[0])],
        note=cautions,
        empty="No sessions were worked in this month.",
    )
    rate = f"{(share_bp or 0) / 100:g}%"
    mine = [(group, share) for group, share in shares if group[0].duty and asked(group[0])]
    payable_cents = sum(share - sum(each.shortage_cents for each in group) for group, share in mine)
    whom = f"To {'this charity' if request['charity_id'] else 'the charities'}, after shortages"
    payable = {"Payable": table.values("payable_cents")}
    chart = Chart("Payable", table.values("charity"), payable, "ranked")
    return Result(
        [
            table,
            _working(request, takings, sharing, rate, held),
            _sessions(request, list(filter(asked, worked))),
            *([_division(groups, sharing, asked)] if request["charity_id"] else []),
        ],
        stats=[
            Stat(
                "net_for_the_month_cents", "Net for the month", opening(request, takings.net, "net")
            ),
            Stat("proceeds_cents", "Proceeds", sharing.proceeds_cents),
            Stat(
                "charities_pool_cents",
                "Charities' pool",
                sharing.pool_cents,
                note=f"{rate} of the proceeds",
            ),
            Stat(
                "sessions_in_the_month",
                "Sessions in the month",
                sum(each.counts for each in worked),
                "count",
                note="The pool is divided by these",
            ),
            Stat("kept_by_the_hall_cents", "Kept by the hall", sharing.hall_cents),
            Stat(
                "payable_cents",
                "Payable",
                payable_cents,
                note=whom,
                tone="bad" if payable_cents < 0 else "good",
            ),
        ],
        charts=[chart] if len(table.rows) > 1 else [],
        notes=[*NOTES, "A negative amount payable is owed to the hall."],
        signatures=["Manager", "For the charities"],
    )
