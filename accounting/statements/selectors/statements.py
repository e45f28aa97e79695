"""These selectors work out each month's statement, or read it as it was signed."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from accounting.month_end.models import SignedMonth
from accounting.statements.rules.dividing import shortage_charged
from accounting.statements.rules.ways import LINE_NAMES, Gains, Month, Way
from accounting.statements.selectors.sums import Sums, short_before, sums_between
from accounting.statements.selectors.terms import ways_of
from accounting.statements.shapes import (
    Game,
    MonthLine,
    MonthStatement,
    StatementDebt,
    StatementEvent,
    StatementShare,
)
from hall.details.selectors.past_names import joined
from ledger import accounts
from ledger.accounts import Heading
from sessions.models import BingoSession, Duty
from sessions.selectors.charities import duties_between, month_of

NO_CHARITY = "No charity assigned"
PARTIES = {
    accounts.OPERATOR_OWED: "The operator",
    accounts.MARKETING_OWED: "The marketing fund",
    accounts.FEES_OWED: "Licence and regulatory fees",
}


def months_between(first: date, last: date) -> list[date]:
    """Return the first day of each month that these dates touch."""
    months, month = [], first.replace(day=1)
    while month <= last:
        months.append(month)
        month = month_of(month)[1] + timedelta(days=1)
    return months


def statement_of(day: date) -> MonthStatement:
    return statements_between(day, day)[0]


def statements_between(first: date, last: date) -> list[MonthStatement]:
    """Return the statement of each whole month that these dates touch, in a few queries."""
    months = months_between(first, last)
    stored = SignedMonth.objects.filter(month__in=months).values_list("month", "statement")
    found = {month: MonthStatement.model_validate(signed) for month, signed in stored}
    if unsigned := [month for month in months if month not in found]:
        found = _worked_out(unsigned[0], month_of(unsigned[-1])[1]) | found
    return [found[month] for month in months]


def _worked_out(first: date, last: date) -> dict[date, MonthStatement]:
    booked = sums_between(first, last)
    ids = {key for sums in booked.values() for key in sums if key}
    sessions = list(BingoSession.objects.filter(id__in=[0, *ids]))
    duties = duties_between(min([first, *(each.business_date for each in sessions)]), last)
    short = short_before(first, [each.id for each in sessions if each.business_date < first])
    statements = {}
    for month, way in ways_of(months_between(first, last)).items():
        events = []
        for session in sessions:
            if sums := booked[month].get(session.id):
                duty = duties.get((session.session_type_id, session.business_date))
                events.append(_event(month, way, session, duty, sums, short[session.id]))
                short[session.id] -= sums.gains[Heading.OVER_SHORT]
        statements[month] = _statement(month, way, booked[month], events)
    return statements


def _event(
    month: date, way: Way, session: BingoSession, duty: Duty | None, sums: Sums, short_cents: int
) -> StatementEvent:
    """Describe a session's part in a month. `short_cents` is what earlier months found short."""
    worked = sums.sold and session.business_date >= month
    charged = shortage_charged(short_cents, -sums.gains[Heading.OVER_SHORT])
    return StatementEvent(
        gains_cents=sums.gains,
        pots_change_cents=sums.pots_change,
        to_links_cents=sums.to_links_cents,
        session_id=session.id,
        business_date=session.business_date,
        name=session.name,
        charity_id=duty.charity_id if duty else None,
        charity=duty.name if duty else NO_CHARITY,
        licence_number=duty.licence_number if duty else "",
        worked=worked,
        shortage_cents=charged if duty or way.charges_held_shares else 0,
        out_of_pocket_cents=sums.out_of_pocket_cents,
        fees_cents=way.fees(sums.gains, int(worked)),
    )


def _by_charity(events: Sequence[StatementEvent]) -> list[list[StatementEvent]]:
    """Group the sessions by charity, with those that have none last.

    Charities are in the order that they were added, so that a new name cannot move an odd cent.
    """
    groups = defaultdict(list)
    for each in events:
        if each.worked or each.shortage_cents:
            groups[each.charity_id].append(each)
    return [groups[key] for key in sorted(groups, key=lambda key: (key is None, key))]


def _share(group: Sequence[StatementEvent], cents: int) -> StatementShare:
    short = sum(each.shortage_cents for each in group)
    return StatementShare(
        charity_id=group[0].charity_id,
        name=joined(each.charity for each in group),
        licence_number=", ".join(dict.fromkeys(each.licence_number for each in group)),
        sessions=sum(each.worked for each in group),
        share_cents=cents,
        shortages_cents=short,
        payable_cents=cents - short,
    )


def _statement(
    month: date, way: Way, booked: Mapping[int | None, Sums], events: list[StatementEvent]
) -> MonthStatement:
    gains: Gains = Counter()
    pots_change: Counter[Game] = Counter()
    for sums in booked.values():
        gains.update(sums.gains)
        pots_change.update(sums.pots_change)
    groups = _by_charity(events)
    sessions = [sum(each.worked for each in group) for group in groups]
    division = way.divide(Month(gains, sum(each.shortage_cents for each in events), sessions))
    shares = [_share(*each) for each in zip(groups, division.shares_cents, strict=True)]
    owed = [
        (accounts.charity_owed(share.charity_id), share.name, share.payable_cents)
        for share in shares
        if share.charity_id
    ]
    owed += [(account, PARTIES[account], cents) for account, cents in division.owed.items()]
    return MonthStatement(
        gains_cents=gains,
        pots_change_cents=pots_change,
        to_links_cents=sum(sums.to_links_cents for sums in booked.values()),
        out_of_pocket_cents=sum(sums.out_of_pocket_cents for sums in booked.values()),
        month=month,
        method=way.key,
        terms=way.words(),
        terms_set=way.is_set,
        signed=False,
        lines=[
            MonthLine(code=code, name=LINE_NAMES[code], amount_cents=cents, working=working)
            for code, (cents, working) in division.lines.items()
        ],
        shares=shares,
        events=events,
        owed=[
            StatementDebt(account=account, name=name, amount_cents=cents)
            for account, name, cents in owed
            if cents
        ],
    )
