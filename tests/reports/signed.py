from hall.details.selectors.hall import the_hall
from reports.pack import pack_of
from sessions.selectors.sessions import get_session


def signed_tables(hall):
    """Return the rows and the note of each table in the latest session's pack, made afresh."""
    tables = pack_of(get_session(hall.session["id"]), the_hall()).tables
    return {table.title: (table.rows, table.note) for table in tables}
