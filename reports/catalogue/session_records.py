"""What is given away, and what is witnessed. The session pack prints the same tables."""

from datetime import datetime

from django.db.models import QuerySet, Sum

from floor.models import BallSheet, DoorPrize, TrayCount
from games.models import Game
from hall import clock
from hall.models import Staff
from reports.framework import (
    Ask,
    Cell,
    Link,
    Result,
    Stat,
    Table,
    count,
    day,
    moment,
    money,
    report,
    serial,
    text,
)
from reports.selectors.books import sessions_asked
from reports.selectors.names import SESSION, SESSION_TYPE
from sales.models import AttendanceReading, SaleLine
from sessions.models import BingoSession, Offer

Sessions = QuerySet[BingoSession]
WHEN = [day("Business date"), text("Session")]


def _when(session: BingoSession) -> list[Cell]:
    return [session.business_date, session.name]


def _name(staff: Staff | None) -> str:
    return staff.name if staff else ""


def _door_prizes(sessions: Sessions, until: datetime) -> Table:
    rows = []
    prizes = DoorPrize.objects.filter(session__in=sessions)
    for each in prizes.select_related("session", "sale", "slip"):
        status = each.status if each.settled_at and each.settled_at <= until else "waiting"
        kind = "Merchandise" if each.merchandise else "Cash"
        given = status in (DoorPrize.Status.PAID, DoorPrize.Status.ON_A_SLIP)
        paid = each.amount_cents if given else 0
        rows.append(
            [
                *_when(each.session),
                each.name,
                kind,
                each.entries,
                each.receipt,
                f"Slip {each.slip.number}" if given and each.slip else status.title(),
                paid,
            ]
        )
    columns = [text("Prize"), text("Kind"), count("Drawn from", summed=False), serial("Receipt")]
    return Table("Door prizes", [*WHEN, *columns, text("Outcome"), money("Paid")], rows)


def _free_cards(sessions: Sessions) -> Table:
    lines = SaleLine.objects.filter(sale__session__in=sessions, sale__voided_at=None)
    offers = Offer.objects.filter(session__in=sessions).values_list(
        "session_id", "code", "price_cents"
    )
    prices = {(session, code): cents for session, code, cents in offers}
    rows = [
        [
            *_when(line.sale.session),
            line.sale.number,
            line.name,
            line.quantity,
            line.quantity * prices[line.sale.session_id, line.product],
            line.sale.seller_name,
            line.sale.free_reason,
        ]
        for line in lines.exclude(sale__free_reason="").select_related("sale__session")
    ]
    columns = [serial("Receipt"), text("Product"), count("Given"), money("At list price")]
    return Table("Free cards", [*WHEN, *columns, text("By"), text("Reason")], rows)


def _free_games(sessions: Sessions) -> Table:
    """Those whose paper all costs nothing."""
    free = set(
        Offer.objects.filter(session__in=sessions, price_cents=0).values_list("session_id", "code")
    )
    played = Game.objects.filter(session__in=sessions, status=Game.Status.FINISHED)
    games = played.filter(session__offers__price_cents=0).values("id")
    rows = [
        [*_when(game.session), game.name, game.prizes]
        for game in Game.objects.filter(id__in=games)
        .select_related("session")
        .annotate(prizes=Sum("parts__prize_cents"))
        .order_by("id")
        if all((game.session_id, code) in free for code in game.products)
    ]
    return Table("Free games", [*WHEN, text("Game"), money("Prizes")], rows)


def _readings(sessions: Sessions) -> Table:
    readings = AttendanceReading.objects.filter(session__in=sessions)
    rows = [
        [*_when(r.session), r.at, r.whole, r.partial, r.players, _name(r.actor) or "The set time"]
        for r in readings.select_related("session", "actor")
    ]
    counts = [count(label, summed=False) for label in ("Whole session", "Part", "For prizes")]
    return Table("Attendance readings", [*WHEN, moment("Taken"), *counts, text("By")], rows)


def _tray_counts(sessions: Sessions) -> Table:
    found = TrayCount.objects.filter(game__session__in=sessions)
    rows = [
        [*_when(c.game.session), c.game.name, c.in_tray, c.on_board, _name(c.actor), c.witness]
        for c in found.select_related("game__session", "actor")
    ]
    counts = [count(label, summed=False) for label in ("In the tray", "On the board")]
    return Table(
        "Tray counts", [*WHEN, text("Game"), *counts, text("Caller"), text("Witness")], rows
    )


def _ball_sheets(sessions: Sessions, until: datetime) -> Table:
    rows = []
    for each in BallSheet.objects.filter(session__in=sessions).select_related(
        "session", "signed_by"
    ):
        signed = each.signed_at and each.signed_at <= until
        signature: list[Cell] = (
            [each.signed_at, _name(each.signed_by)] if signed else [None, "Not signed"]
        )
        started = Link(each.started_at, f"/records/ball-sheets/{each.id}/")
        rows.append([*_when(each.session), started, each.witness, *signature])
    columns = [moment("Started"), text("Volunteer"), moment("Signed"), text("Caller")]
    return Table("Ball Verification Sheets", [*WHEN, *columns], rows)


def record_tables(sessions: Sessions, until: datetime) -> list[Table]:
    return [
        _door_prizes(sessions, until),
        _free_cards(sessions),
        _free_games(sessions),
        _readings(sessions),
        _tray_counts(sessions),
        _ball_sheets(sessions, until),
    ]


@report(
    "draws-and-records",
    "Draws and records",
    "Door prizes, free cards and games, attendance readings, tray counts and ball sheets.",
    group="Controls",
    icon="star",
    filters=[SESSION_TYPE, SESSION],
)
def draws_and_records(ask: Ask) -> Result:
    result = Result(
        record_tables(sessions_asked(ask).filter(business_date__range=ask.dates), clock.now())
    )
    trays = result.table("Tray counts")
    differed = sum(
        a != b
        for a, b in zip(trays.values("In the tray"), trays.values("On the board"), strict=True)
    )
    result.stats = [
        Stat("Door prizes paid", result.table("Door prizes").total("Paid")),
        Stat("Free cards", result.table("Free cards").total("At list price"), note="At list price"),
        Stat("Tray counts that differed", differed, "count", tone="warn" if differed else ""),
    ]
    return result
