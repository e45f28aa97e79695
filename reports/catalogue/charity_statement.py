"""This report shares a month's proceeds among the charities that worked it."""

from collections import defaultdict

from accounting.statements.rules.ways import ByPercentage
from accounting.statements.selectors.statements import statement_of
from accounting.statements.shapes import MonthStatement, StatementShare
from core.money import dollars
from hall.details.selectors.past_names import joined
from ledger.accounts import KINDS_UNDER, Heading
from reports.framework import (
    WHEN,
    Cell,
    Chart,
    Filter,
    Link,
    ReportRequest,
    Result,
    Stat,
    Table,
    count,
    money,
    report,
    text,
)
from reports.selectors.links import opening, session_link
from reports.selectors.statements import cautions, signing
from sessions.models import BingoSession, Charity, Duty
from sessions.selectors.charities import duties_between
from sessions.selectors.schedule import business_date_now

# These lines lead to the net. Those after the first three are left out if they are nothing.
MAKE_UP = {
    "Sales": [Heading.BINGO_SALES],
    "Prizes, and money put into pots": [Heading.BINGO_PRIZES],
    "Rounding, errors, and cash over or short": [Heading.BINGO_OTHER, Heading.OVER_SHORT],
    "Break-open win": [Heading.BREAK_OPEN_SALES, Heading.BREAK_OPEN_PRIZES],
    "Raffle win": [Heading.RAFFLE_SALES, Heading.RAFFLE_PRIZES],
    "Goods before tax, and other income": [Heading.NON_GAMING],
    "Expenses and running costs": [Heading.EXPENSES, Heading.RUNNING_COSTS],
}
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


def _asked(request: ReportRequest, charity_id: int | None) -> bool:
    return request["charity_id"] in ("", str(charity_id))


def _share_row(request: ReportRequest, share: StatementShare) -> list[Cell]:
    name = Link(share.name, f"/charities/roster/?month={request.first}")
    worked = name.url
    if share.charity_id:
        name = request.link(share.name, "charities", charity_id=share.charity_id)
        worked = f"{name.url}#sessions"
    return [
        name,
        share.licence_number,
        Link(share.sessions, worked),
        share.share_cents,
        Link(-share.shortages_cents, worked),
        share.payable_cents,
    ]


def _kept(statement: MonthStatement) -> Stat:
    """Return what is left of the proceeds once the charities' shares are out."""
    shared = sum(share.share_cents for share in statement.shares)
    if statement.method == ByPercentage.key:
        label = "Kept by the hall"
    elif statement.line("unshared"):
        label = "Operator, marketing, fees and the hall"
    else:
        label = "Operator, marketing and fees, less any loss"
    kept = statement.net_cents + statement.shortages_cents - shared
    return Stat("kept_by_the_hall_cents", label, kept)


def _to_the_net(request: ReportRequest, statement: MonthStatement) -> list[list[Cell]]:
    rows: list[list[Cell]] = []
    for place, (name, headings) in enumerate(MAKE_UP.items()):
        kinds = [kind for heading in headings for kind in KINDS_UNDER[heading]]
        if (cents := sum(statement.gains[heading] for heading in headings)) or place < 3:
            rows.append([name, opening(request, cents, *kinds)])
    return [
        *rows,
        ["Net for the month", opening(request, statement.net_cents, "net")],
        ["Charities' shortages, added back", statement.shortages_cents],
        ["Proceeds", statement.line("proceeds")],
        [f"The charities' pool: {statement.terms}", statement.line("charities")],
    ]


def _working(request: ReportRequest, statement: MonthStatement) -> Table:
    """Show each step from the month's sales to what is payable."""
    if statement.method == ByPercentage.key:
        rows = _to_the_net(request, statement)
    else:
        rows = [[f"{line.name}. {line.working}", line.amount_cents] for line in statement.lines]
    held = sum(share.payable_cents for share in statement.shares if not share.charity_id)
    payable = sum(share.payable_cents for share in statement.shares) - held
    kept = _kept(statement)
    rows += [
        ["Payable to the charities, after their shortages", payable],
        ["Held for sessions with no charity", held],
        [kept.label, kept.value],
    ]
    columns = [text("line", "Line"), money("amount_cents", "Amount", summed=False)]
    return Table(
        "working", "Working", columns, rows, note="The last three lines add up to the month's net."
    )


def _division(request: ReportRequest, statement: MonthStatement) -> Table:
    """Show one charity every figure that its share is worked from, and the rest of the pool."""
    pool, whole = statement.line("charities"), statement.sessions
    rows: list[list[Cell]] = []
    other_sessions = other_cents = 0
    for share in statement.shares:
        sessions, cents = share.sessions, share.share_cents
        if not _asked(request, share.charity_id):
            other_sessions, other_cents = other_sessions + sessions, other_cents + cents
            continue
        rounded_down = pool * sessions // whole if whole else 0
        working = f"{dollars(pool)} × {sessions} ÷ {whole}" if whole else ""
        rows.append([share.name, sessions, working, rounded_down, cents - rounded_down, cents])
    if other_sessions:
        rows.append(["Worked by others", other_sessions, "The rest", other_cents, 0, other_cents])
    columns = [
        text("charity", "Charity"),
        count("sessions", "Sessions"),
        text("working", "Pool × sessions ÷ all sessions"),
        money("rounded_down_cents", "Rounded down"),
        money("odd_cent_cents", "Odd cent"),
        money("share_cents", "Share"),
    ]
    return Table("dividing-the-pool", "Dividing the pool", columns, rows, optional=True)


def _volunteers(request: ReportRequest, sessions: list[BingoSession]) -> dict[int, str]:
    earliest = min((each.business_date for each in sessions), default=request.first)
    duties = duties_between(earliest, request.last)
    found = {each.id: duties.get((each.session_type_id, each.business_date)) for each in sessions}
    return {key: ", ".join(duty.volunteers) if duty else "" for key, duty in found.items()}


def _sessions(
    request: ReportRequest, statement: MonthStatement, volunteers: dict[int, str]
) -> Table:
    rows: list[list[Cell]] = [
        [
            each.business_date,
            session_link(each.session_id, each.name),
            each.charity,
            each.licence_number,
            volunteers[each.session_id],
            int(each.worked),
            opening(request, each.net_cents, "net", session_id=each.session_id),
            opening(request, -each.shortage_cents, "over_short", session_id=each.session_id),
        ]
        for each in statement.events
        if each.gains_cents and _asked(request, each.charity_id)
    ]
    who = [text("charity", "Charity"), text("licence", "Licence"), text("volunteers", "Volunteers")]
    columns = [
        *WHEN,
        *who,
        count("worked", "Worked"),
        money("net_cents", "Net"),
        money("shortage_cents", "Shortage"),
    ]
    outside = statement.net_cents - sum(each.net_cents for each in statement.events)
    note = f"The month's net also has {dollars(outside)} that belongs to no session."
    return Table(
        "sessions",
        "Sessions",
        columns,
        rows,
        note=note if outside else "",
        empty="No session sold anything in this month.",
    )


def _shares(request: ReportRequest, statement: MonthStatement, *, is_over: bool) -> Table:
    columns = [
        text("charity", "Charity"),
        text("licence", "Licence"),
        count("sessions", "Sessions"),
        money("share_cents", "Share"),
        money("shortages_cents", "Shortages"),
        money("payable_cents", "Payable"),
    ]
    unfinished = "The month or one of its sessions is not over, so these figures can still change."
    return Table(
        "shares",
        "Shares",
        columns,
        [
            _share_row(request, each)
            for each in statement.shares
            if _asked(request, each.charity_id)
        ],
        note=" ".join([*([] if is_over else [unfinished]), *cautions(statement)]),
        empty="No sessions were worked in this month.",
    )


def _headlines(request: ReportRequest, statement: MonthStatement) -> list[Stat]:
    net = opening(request, statement.net_cents, "net")
    theirs = [each for each in statement.shares if _asked(request, each.charity_id)]
    payable = sum(each.payable_cents for each in theirs if each.charity_id)
    whom = f"To {'this charity' if request['charity_id'] else 'the charities'}, after shortages"
    divided = "The pool is divided by these"
    return [
        Stat("net_for_the_month_cents", "Net for the month", net),
        Stat("proceeds_cents", "Proceeds", statement.net_cents + statement.shortages_cents),
        Stat(
            "charities_pool_cents",
            "Charities' pool",
            statement.line("charities"),
            note=statement.terms,
        ),
        Stat(
            "sessions_in_the_month", "Sessions in the month", statement.sessions, "count", divided
        ),
        _kept(statement),
        Stat("payable_cents", "Payable", payable, note=whom, tone="bad" if payable < 0 else "good"),
    ]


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
    statement = statement_of(request.first)
    ids = [each.session_id for each in statement.events]
    sessions = list(BingoSession.objects.filter(id__in=[0, *ids]))
    closed = all(each.status == BingoSession.Status.CLOSED for each in sessions)
    table = _shares(request, statement, is_over=request.last < business_date_now() and closed)
    payable = {"Payable": table.values("payable_cents")}
    chart = Chart("Payable", table.values("charity"), payable, "ranked")
    signed, signatures = signing(request, statement)
    return Result(
        [
            table,
            _working(request, statement),
            _sessions(request, statement, _volunteers(request, sessions)),
            *([_division(request, statement)] if request["charity_id"] else []),
        ],
        stats=_headlines(request, statement),
        charts=[chart] if len(table.rows) > 1 else [],
        notes=[*NOTES, "A negative amount payable is owed to the hall.", signed],
        signatures=signatures,
    )
