"""A released hall's statements, to the last figure.

Its sample month lost money, so a good night with a shortage is added, to give it shares. The
files `*-statements.json` hold what that release itself answered.
"""

from datetime import timedelta

from hall.backups import archive
from hall.backups.services.backups import restore
from hall.staff.models import Staff
from sessions.models import BingoSession
from tests.releases.test_releases import read, recorded
from tests.support.cash import count
from tests.support.hall import Person


def statements_after_a_good_night(clock):
    latest = BingoSession.objects.filter(session_type__code="evening").latest("business_date")
    day = latest.business_date + timedelta(days=2)
    clock.move_to(latest.starts_at + timedelta(days=2, hours=-1))
    manager, cashier = (Person(Staff.objects.get(username=u)) for u in ("manager", "cashier"))
    before = _figures(manager, latest.business_date)
    where = {"session_type": "evening", "business_date": str(day)}
    manager.post("charities/roster/", charity_id=manager.get("charities/")[0]["id"], **where)
    session = manager.post("sessions/", **where)
    for _ in range(3):
        books = {"items": {"6-on-regular-book": 301}, "total_cents": 301 * 8_00}
        cashier.post(f"sessions/{session['id']}/sales/", **books)
    count(cashier, 903 * 8_00 - 12_35)
    return {"before": before, "after": _figures(manager, day)}


def _figures(reader, day):
    statement = reader.get("reports/charities/", to=str(day))
    return {
        table["name"]: [[v for v in row.values() if type(v) is int] for row in table["rows"]]
        for table in statement["tables"]
    }


@recorded("*-statements.json")
def test_a_released_halls_statements_have_the_same_amounts(file, transactional_db, clock):
    backup_file = file.with_name(file.name.replace("statements.json", "backup.zip"))
    with archive.checked(backup_file) as backup:
        clock.move_to(backup.manifest.made_at)
    restore(backup_file)
    assert statements_after_a_good_night(clock) == read(file)
