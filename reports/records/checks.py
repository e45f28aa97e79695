"""These tables list what was changed, counted, checked or lent while a session ran."""

from datetime import datetime

from floor.calling.models import BallSheet, EquipmentCheck, TrayCount
from hall.details.selectors.past_names import PastNames
from reports.framework import (
    WHEN,
    Cell,
    Link,
    Table,
    count,
    moment,
    serial,
    text,
)
from reports.records.common import Sessions, name_at_close, when
from sales.stock.models.braille import BrailleLoan
from sales.till.models.attendance import AttendanceReading
from sessions.models import Amendment


def amendments(sessions: Sessions, people: PastNames) -> Table:
    rows = [
        [
            *when(each.session),
            each.at,
            change,
            each.reason,
            name_at_close(people, each.actor_id, each.session),
            name_at_close(people, each.approver_id, each.session),
        ]
        for each in Amendment.objects.filter(session__in=sessions).select_related("session")
        for change in each.changes
    ]
    columns = [
        moment("at", "Time"),
        text("change", "Change"),
        text("reason", "Reason"),
        text("by", "By"),
        text("approved_by", "Approved by"),
    ]
    return Table("amendments", "Amendments", [*WHEN, *columns], rows)


def readings(sessions: Sessions, people: PastNames) -> Table:
    readings = AttendanceReading.objects.filter(session__in=sessions)
    rows = [
        [
            *when(r.session),
            r.at,
            r.whole,
            r.partial,
            r.players,
            name_at_close(people, r.actor_id, r.session) or "The set time",
        ]
        for r in readings.select_related("session")
    ]
    counts = [
        count("whole_session", "Whole session", summed=False),
        count("part", "Part", summed=False),
        count("for_prizes", "For prizes", summed=False),
    ]
    return Table(
        "attendance-readings",
        "Attendance readings",
        [*WHEN, moment("taken_at", "Taken"), *counts, text("by", "By")],
        rows,
    )


def tray_counts(sessions: Sessions, people: PastNames) -> Table:
    found = TrayCount.objects.filter(game__session__in=sessions)
    rows = [
        [
            *when(c.game.session),
            c.game.name,
            c.in_tray,
            c.on_board,
            name_at_close(people, c.actor_id, c.game.session),
            c.witness,
        ]
        for c in found.select_related("game__session")
    ]
    counts = [
        count("in_the_tray", "In the tray", summed=False),
        count("on_the_board", "On the board", summed=False),
    ]
    return Table(
        "tray-counts",
        "Tray counts",
        [
            *WHEN,
            text("game", "Game"),
            *counts,
            text("caller", "Caller"),
            text("witness", "Witness"),
        ],
        rows,
    )


def ball_sheets(sessions: Sessions, until: datetime, people: PastNames) -> Table:
    rows = []
    for each in BallSheet.objects.filter(session__in=sessions).select_related("session"):
        signed = each.signed_at and each.signed_at <= until
        signature: list[Cell] = (
            [each.signed_at, name_at_close(people, each.signed_by_id, each.session)]
            if signed
            else [None, "Not signed"]
        )
        started = Link(each.started_at, f"/records/ball-sheets/{each.id}/")
        rows.append([*when(each.session), started, each.witness, *signature])
    columns = [
        moment("started_at", "Started"),
        text("volunteer", "Volunteer"),
        moment("signed_at", "Signed"),
        text("caller", "Caller"),
    ]
    return Table("ball-verification-sheets", "Ball Verification Sheets", [*WHEN, *columns], rows)


def equipment_checks(sessions: Sessions, people: PastNames) -> Table:
    found = EquipmentCheck.objects.filter(session__in=sessions).order_by("at")
    rows = [
        [
            *when(each.session),
            each.at,
            name_at_close(people, each.caller_id, each.session),
            name_at_close(people, each.official_id, each.session),
            each.player,
        ]
        for each in found.select_related("session")
    ]
    who = [text("caller", "Caller"), text("official", "Official"), text("witness", "Witness")]
    return Table("equipment-checks", "Equipment checks", [*WHEN, moment("at", "Time"), *who], rows)


def braille(sessions: Sessions, people: PastNames) -> Table:
    loans = BrailleLoan.objects.filter(sale__session__in=sessions, sale__voided_at=None)
    when = ("sale__session__business_date", "sale__session__name")
    fields = ("sale__number", "card__number", "actor", "sale__session__closing_entry_number")
    rows = [
        [*facts, people.at_entry(by, close)]
        for *facts, by, close in loans.values_list(*when, *fields)
    ]
    return Table(
        "braille-cards-lent",
        "Braille cards lent",
        [*WHEN, serial("receipt", "Receipt"), serial("card", "Card"), text("by", "By")],
        rows,
    )
