"""These selectors gather a month's steps, statement, debts and signatures."""

from datetime import date, timedelta

from accounting.expenses.selectors.debts import debts_of
from accounting.month_end.models import SignedMonth
from accounting.month_end.shapes import MonthEnd, MonthSignatures, MonthStep
from accounting.month_end.steps import STEPS, Ending
from accounting.statements.selectors.statements import statement_of
from core.versions import version_of
from hall.details.selectors.past_names import past_staff_names
from sessions.models import BingoSession
from sessions.selectors.charities import month_of
from sessions.selectors.schedule import business_date_now


def month_in_hand() -> date:
    """Return a day of last month if it had sessions, or else of this month."""
    today = business_date_now()
    first, last = month_of(today.replace(day=1) - timedelta(days=1))
    played = BingoSession.objects.filter(business_date__range=(first, last)).exists()
    return first if played else today


def signatures_of(month: date) -> MonthSignatures | None:
    signed = SignedMonth.objects.defer("statement").filter(month=month).first()
    if signed is None:
        return None
    names = past_staff_names()
    return MonthSignatures(
        at=signed.at,
        manager=names.at_entry(signed.manager_id, signed.entry_number),
        chairperson=names.at_entry(signed.chairperson_id, signed.entry_number),
        remark=signed.remark,
    )


def month_end_of(day: date) -> MonthEnd:
    first, last = month_of(day)
    statement = statement_of(first)
    debts = debts_of(statement)
    if statement.signed:
        stored = SignedMonth.objects.values_list("steps", flat=True).get(month=first)
        steps = [MonthStep.model_validate(each) for each in stored]
    else:
        sessions = list(BingoSession.objects.filter(business_date__range=(first, last)))
        ending = Ending(first, last, sessions, statement, debts)
        steps = [made for step in STEPS if (made := step(ending))]
    return MonthEnd(
        month=first,
        steps=steps,
        statement=statement,
        debts=debts,
        signatures=signatures_of(first),
        version=version_of(statement.lines, statement.shares),
    )
