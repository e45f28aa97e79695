"""These checks look at the hall's database and at its clock."""

from pathlib import Path

from django.conf import settings
from django.db import Error, connection

from bingohall.doctor.findings import Finding
from core import timekeeping
from core.database.migrating import needs_migrating
from hall.dating.selectors import clock_state, in_words
from hall.details.selectors.hall import hall_if_set_up, the_hall

SET_THE_CLOCK = "Set this PC's clock right, or confirm the time under Hall › Date and time."


def unreadable(error: Exception) -> Finding:
    mend = (
        "Run this as the user that runs the hall. If the file is damaged, restore a backup."
        if connection.vendor == "sqlite"
        else "Check that PostgreSQL is running, and that DATABASE_URL names it."
    )
    return Finding("Database", "bad", f"It cannot be read: {' '.join(str(error).split())}.", mend)


def database() -> Finding:
    """Check that there is a hall to examine. Unless this is good, its tables must not be read."""
    try:
        # Connecting to a file that is not there would make it.
        if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
            mend = (
                "For a new hall, start the server. Otherwise set BINGOHALL_DATA_DIR to the hall's "
                "data folder."
            )
            return Finding("Database", "bad", f"There is no hall in {settings.DATA_DIR}.", mend)
        if needs_migrating():
            detail = "It is not ready for this version, so its clock and backups were not checked."
            return Finding("Database", "warn", detail, "Start the server, which upgrades it.")
        hall = hall_if_set_up()
        timekeeping.catch_up()
    except (Error, OSError) as error:
        return unreadable(error)
    if hall is None:
        mend = "Open the hall's address in a browser, and enter the set-up code."
        return Finding("Database", "warn", "The hall is not set up yet.", mend)
    return Finding("Database", "good", f"It holds {hall.name}.")


def clock(*, server_doubts: bool = False) -> Finding:
    """Check the clock. Only a server that was running at the time can know that it jumped."""
    state = clock_state()
    if state.doubt or server_doubts:
        detail = state.message or "The running server doubts this PC's clock."
        mend = f"{SET_THE_CLOCK} If it is wrong after each power cut, change the PC's battery."
        return Finding("Clock", "bad", detail, mend)
    if state.correction_seconds:
        detail = (
            f"This PC's clock says {in_words(state.on_the_pc)}, and the hall corrects it to "
            f"{in_words(state.now)}."
        )
        mend = "Between sessions, set this PC's clock right, then open Hall › Date and time."
        return Finding("Clock", "warn", detail, mend)
    detail = f"It is {in_words(state.now)} in {the_hall().zone}, which fits the hall's records."
    return Finding("Clock", "good", detail)
