"""This module puts the tables of records in order."""

from dataclasses import replace
from datetime import datetime

from hall.details.selectors.past_names import past_staff_names
from reports.framework import (
    Table,
)
from reports.records import checks, giving, wins
from reports.records.common import Sessions
from verification.prizes.selectors.as_signed import kept_facts


def record_tables(sessions: Sessions, until: datetime) -> list[Table]:
    """Return the tables as they stood at `until`, so that a signed pack never changes."""
    people, kept = past_staff_names(), kept_facts(sessions, until)
    tables = [
        checks.amendments(sessions, people),
        giving.door_prizes(sessions, until),
        giving.side_prizes(sessions, until, people),
        giving.free_cards(sessions),
        giving.free_games(sessions),
        checks.readings(sessions, people),
        checks.tray_counts(sessions, people),
        checks.ball_sheets(sessions, until, people),
        checks.equipment_checks(sessions, people),
        wins.call_backs(sessions, kept),
        wins.signed_for(sessions, until, people, kept),
        wins.disputes(sessions, until, people),
        wins.pay_levels(sessions, until, kept),
        checks.braille(sessions, people),
    ]
    return [replace(table, optional=True) for table in tables]
