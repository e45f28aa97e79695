from reports.framework import Ask, Link, Result, Table, day, moment, report, serial, text
from reports.selectors.books import sessions_held
from reports.selectors.links import session_link
from reports.selectors.names import SESSION_TYPE

FIELDS = ("closed_at", "closed_by__name", "sign_off__chairperson__name", "closing_entry_number")


@report(
    "session-packs",
    "Session packs",
    "Each session's whole record, as one PDF to sign and file.",
    group="Controls",
    place=0,
    icon="document",
    filters=[SESSION_TYPE],
)
def session_packs(ask: Ask) -> Result:
    sessions = sessions_held(ask).order_by("-starts_at")
    rows = [
        [
            on,
            session_link(key, name),
            *closing,
            Link("Pack (PDF)" if closing[0] else "Draft (PDF)", f"/api/v1/sessions/{key}/pack.pdf"),
        ]
        for key, on, name, *closing in sessions.values_list("id", "business_date", "name", *FIELDS)
    ]
    columns = [day("Business date"), text("Session"), moment("Closed"), text("Manager")]
    columns += [text("Chairperson"), serial("Audit entry"), text("Pack")]
    return Result(
        [Table("Sessions", columns, rows, empty="No session was opened in these dates.")],
        notes=["A pack is saved as its session closes, and is the same whenever it is opened."],
    )
