"""These selectors find what each session brings to the charities' statement for a month."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Q

from ledger.models import Transfer
from reports.rules.proceeds import shortage_charged
from reports.selectors.books import Movement, Takings, movements, takings_by
from sessions.models import BingoSession, Duty
from sessions.selectors.charities import duties_between


@dataclass(frozen=True)
class Worked:
    session: BingoSession
    duty: Duty | None
    counts: bool  # False for another month's session that has an entry in this one.
    takings: Takings
    shortage_cents: int

    @property
    def charity_id(self) -> int | None:
        return self.duty.charity_id if self.duty else None


def _short(moved: list[Movement]) -> dict[int | None, int]:
    counted = (each for each in moved if each.kind == "over_short")
    by_session = takings_by(counted, lambda each: each.session_id)
    return {session_id: -takings.net for session_id, takings in by_session.items()}


def month_worked(first: date, last: date) -> tuple[Takings, list[Worked]]:
    """Return the month's takings and its sessions. One that sold nothing was not worked."""
    moved = movements(Transfer.objects.filter(business_date__range=(first, last)))
    takings = takings_by(moved, lambda each: each.session_id)
    sold = {each.session_id for each in moved if each.kind == "sales"}
    sessions = list(BingoSession.objects.filter(id__in=[key for key in takings if key]))
    earliest = min((each.business_date for each in sessions), default=first)
    duties = duties_between(earliest, last)
    earlier = Transfer.objects.filter(
        Q(debit__startswith="over_short:") | Q(credit__startswith="over_short:"),
        # 0 is no session. It keeps the number of queries the same in every month.
        session_id__in=[0, *(each.id for each in sessions if each.business_date < first)],
        business_date__lt=first,
    )
    before, during = _short(movements(earlier)), _short(moved)
    worked = []
    for session in sessions:
        duty = duties.get((session.session_type_id, session.business_date))
        short = shortage_charged(before.get(session.id, 0), during.get(session.id, 0))
        counts = session.business_date >= first and session.id in sold
        worked.append(Worked(session, duty, counts, takings[session.id], short if duty else 0))
    return takings_by(moved, lambda _: 0).get(0, Takings()), worked
