"""This list adds people to those who may not come in."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import partial

from django.db.models import Count, Max

from core.questions import ask
from core.sheets.columns import Column, Layout, gist
from core.sheets.records import Record
from core.words import long_date
from hall.details.selectors.hall import the_hall
from hall.staff.models import Staff
from planning.lists.kinds.base import (
    NAME_COLUMNS,
    Checked,
    ListKind,
    each_checked,
    name_key,
    person_named,
    previewed,
)
from planning.lists.shapes import PreviewedRow
from sales.door.models import ExcludedPerson
from sales.door.selectors import accounts_like, paired_accounts
from sales.door.services import exclude_people, unsaved_exclusion
from sales.door.shapes import NewExclusion

_GROUNDS = {
    "self": "self-excluded, self, self exclusion, voluntary, vse, autoexclusion, auto-exclusion",
    "court": "court order, court, tribunal, ordonnance, ordonnance du tribunal",
    "regulator": "regulator, excluded by the regulator, agco, aglc, olg, regie",
    "hall": "barred by the hall, hall, barred, banned, ban, trespass, trespassed, salle, interdit",
}
_FOR_LIFE = [gist(each) for each in ("life", "for life", "lifetime", "permanent", "à vie")]
_NO_END = [gist(each) for each in ("indefinite", "indefinitely", "none", "never", "no end", "n/a")]

_Person = tuple[tuple[str, ...], date | None]


def _covers(held: ExcludedPerson, wanted: NewExclusion) -> bool:
    return held.ground == wanted.ground and (held.until or date.max) >= (wanted.until or date.max)


def _last_day(record: Record, ground: str) -> date | None:
    """Read when it ends. Nobody can shorten a self-exclusion, so life is never assumed."""
    said = gist(record.text("until"))
    if said in _FOR_LIFE:
        return None
    until = None if said in _NO_END else record.day("until")
    if until is None and ground == ExcludedPerson.Ground.SELF:
        raise record.fault(
            "this self-exclusion has no last day, and could never be shortened. "
            f"Under {record.heading('until')}, enter its last day or “for life”."
        )
    return until


class DoorList(ListKind):
    key = "door"
    title = "Door list"
    about = "Nobody is taken off the list, and no exclusion is shortened."
    page = "door"
    shown = ("Name", "Born", "Ground", "Last day", "Description")

    def layout(self) -> Layout:
        columns = (
            *NAME_COLUMNS,
            Column(
                "born_on",
                "Date of birth",
                "dob, d.o.b., birthdate, birthday, born, born on, date de naissance, naissance, "
                "ne le, ddn",
                holds="past_date",
                about="Without it, a match at the till is never certain.",
            ),
            Column(
                "ground",
                "Ground",
                "type, exclusion type, kind, category, excluded by, basis, reason, motif, raison",
                about="Self-excluded, court order, regulator or hall. If blank, the hall.",
            ),
            Column(
                "until",
                "Last day",
                "until, excluded until, banned until, barred until, end date, end, ends on, "
                "expiry, expiry date, expires, expiration, expiration date, to, date de fin, fin, "
                "jusqu'au, echeance",
                holds="date",
                about="If blank, it has no end. A self-exclusion needs a date, or “for life”.",
            ),
            Column(
                "description",
                "Description",
                "notes, comments, remarks, details, remarques, commentaires",
                about="What helps staff to recognise them.",
            ),
        )
        return Layout(columns, [("name", "last")], most_rows=2_000)

    def state(self) -> object:
        return ExcludedPerson.objects.aggregate(Count("id"), Max("id"))

    def check(self, actor: Staff | None, records: Sequence[Record]) -> Checked:
        held: defaultdict[_Person, list[ExcludedPerson]] = defaultdict(list)
        for each in ExcludedPerson.objects.all():
            held[name_key(each.name), each.born_on].append(each)
        rows = each_checked(records, partial(self._check, held, the_hall().today()))
        people = [each for same in held.values() for each in same if each.id is None]
        paired = paired_accounts()
        alike = {account.id for person in people for account in accounts_like(person, paired)}
        cleared = {account.id for account in paired} - alike
        return Checked(rows, partial(exclude_people, actor=actor, people=people, cleared=cleared))

    def _check(
        self,
        held: defaultdict[_Person, list[ExcludedPerson]],
        today: date,
        record: Record,
    ) -> PreviewedRow:
        ground = record.choice("ground", _GROUNDS) or "hall"
        wanted = NewExclusion.model_validate(
            {
                "name": person_named(record),
                "born_on": record.day("born_on"),
                "description": record.text("description"),
                "ground": ground,
                "until": _last_day(record, ground),
            }
        )
        cells = (
            wanted.name,
            long_date(wanted.born_on) if wanted.born_on else "",
            ExcludedPerson.Ground(wanted.ground).label,
            long_date(wanted.until) if wanted.until else "No end",
            wanted.description,
        )
        if wanted.until and wanted.until < today:
            return previewed(record, cells, "skipped", "It has run out.")
        same = held[name_key(wanted.name), wanted.born_on]
        if any(_covers(each, wanted) for each in same):
            return previewed(record, cells, "unchanged")
        if not record.text("ground"):
            ask("Where no ground is given, the person is barred by the hall, which can lift it.")
        remark = "Also on the list for another ground, or a shorter time." if same else ""
        same.append(unsaved_exclusion(wanted, today))
        return previewed(record, cells, "new", remark)
