"""This report lists what is given away and what is witnessed. The pack has the same tables."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet, Sum
from django.db.models.functions import Coalesce

from core import clock
from floor.calling.models import BallSheet, DoorPrize, EquipmentCheck, TrayCount
from games.models import Game
from hall.details.selectors.past_names import PastNames, past_staff_names
from reports.framework import (
    Cell,
    Link,
    ReportRequest,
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
from reports.selectors.books import sessions_held
from reports.selectors.names import SESSION, SESSION_TYPE
from sales.stock.models.braille import BrailleLoan
from sales.till.models.attendance import AttendanceReading
from sales.till.models.sales import SaleLine
from sessions.models import Amendment, BingoSession, Offer
from verification.claims.models import Claim, Closing
from verification.disputes.models import Dispute
from verification.prizes.models.prizes import Hold, Prize, Purse
from verification.prizes.selectors.as_signed import SignedFacts, kept_facts
from verification.prizes.selectors.prizes import game_name
from verification.side_prizes.selectors import side_awards

Sessions = QuerySet[BingoSession]
Kept = dict[Closing, SignedFacts]
WHEN = [day("business_date", "Business date"), text("session", "Session")]
CALL_BACK = {
    "checker": text("read_by", "Read by"),
    "neutral_player": text("witness", "Witness"),
    "official": text("official", "Official"),
    "reason": text("reason", "Reason"),
}


def _when(session: BingoSession) -> list[Cell]:
    return [session.business_date, session.name]


def _name(people: PastNames, staff_id: int | None, session: BingoSession) -> str:
    return people.at_entry(staff_id, session.closing_entry_number)


def _amendments(sessions: Sessions, people: PastNames) -> Table:
    rows = [
        [
            *_when(each.session),
            each.at,
            change,
            each.reason,
            _name(people, each.actor_id, each.session),
            _name(people, each.approver_id, each.session),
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
    columns = [
        text("prize", "Prize"),
        text("kind", "Kind"),
        count("drawn_from", "Drawn from", summed=False),
        serial("receipt", "Receipt"),
    ]
    return Table(
        "door-prizes",
        "Door prizes",
        [*WHEN, *columns, text("outcome", "Outcome"), money("paid_cents", "Paid")],
        rows,
    )


def _side_prizes(sessions: Sessions, until: datetime, people: PastNames) -> Table:
    rows = []
    awards = side_awards().filter(game__session__in=sessions, at__lte=until)
    for each in awards.prefetch_related("slips"):
        made = [slip for slip in each.slips.all() if slip.at <= until]
        slips = [slip for slip in made if not slip.cancelled_at or slip.cancelled_at > until]
        numbers = ", ".join(str(slip.number) for slip in slips)
        rows.append(
            [
                *_when(each.game.session),
                each.game.name,
                each.title,
                each.entries,
                each.receipt,
                each.witness,
                _name(people, each.actor_id, each.game.session),
                numbers or ("Cancelled" if made else "No neighbour"),
                sum(slip.amount_cents for slip in slips),
            ]
        )
    columns = [
        text("game", "Game"),
        text("prize", "Prize"),
        count("drawn_from", "Drawn from", summed=False),
        serial("receipt", "Receipt"),
        text("witness", "Witness"),
        text("by", "By"),
        text("slips", "Slips"),
        money("amount_cents", "Amount"),
    ]
    return Table("side-prizes", "Side prizes", [*WHEN, *columns], rows)


def _free_cards(sessions: Sessions) -> Table:
    lines = SaleLine.objects.filter(sale__session__in=sessions, sale__voided_at=None)
    offers = Offer.objects.filter(session__in=sessions).values_list(
        "session_id", "code", "price_cents"
    )
    prices = {(session, code): cents for session, code, cents in offers}
    amendments = list(Amendment.objects.filter(session__in=sessions))

    def list_price(line: SaleLine) -> int:
        """Return the price as it was given away, which the next change to it replaced."""
        sale, code = line.sale, line.product
        since = [e for e in amendments if e.session_id == sale.session_id and e.at >= sale.at]
        replaced = (each.old_prices_cents[code] for each in since if code in each.old_prices_cents)
        return next(replaced, prices[sale.session_id, code])

    rows = [
        [
            *_when(line.sale.session),
            line.sale.number,
            line.name,
            line.quantity,
            line.quantity * list_price(line),
            line.sale.seller_name,
            line.sale.free_reason,
        ]
        for line in lines.exclude(sale__free_reason="").select_related("sale__session")
    ]
    columns = [
        serial("receipt", "Receipt"),
        text("product", "Product"),
        count("given", "Given"),
        money("at_list_price_cents", "At list price"),
    ]
    return Table(
        "free-cards",
        "Free cards",
        [*WHEN, *columns, text("by", "By"), text("reason", "Reason")],
        rows,
    )


def _free_games(sessions: Sessions) -> Table:
    """List the finished games whose paper all cost nothing."""
    offers = Offer.objects.filter(session__in=sessions, price_cents=0)
    free = set(offers.values_list("session_id", "code"))
    rows = [
        [*_when(game.session), game.name, game.prizes]
        for game in Game.objects.filter(session__in=offers.values("session_id"))
        .select_related("session")
        .annotate(
            prizes=Sum(Coalesce("parts__won_cents", "parts__prize_cents"))
            + Sum("parts__second_bingo_cents")
        )
        .order_by("id")
        # In the query, SQLite would pick the status index and walk every game ever played.
        if game.status == Game.Status.FINISHED
        and all((game.session_id, code) in free for code in game.products)
    ]
    return Table(
        "free-games",
        "Free games",
        [*WHEN, text("game", "Game"), money("prizes_cents", "Prizes")],
        rows,
    )


def _readings(sessions: Sessions, people: PastNames) -> Table:
    readings = AttendanceReading.objects.filter(session__in=sessions)
    rows = [
        [
            *_when(r.session),
            r.at,
            r.whole,
            r.partial,
            r.players,
            _name(people, r.actor_id, r.session) or "The set time",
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


def _tray_counts(sessions: Sessions, people: PastNames) -> Table:
    found = TrayCount.objects.filter(game__session__in=sessions)
    rows = [
        [
            *_when(c.game.session),
            c.game.name,
            c.in_tray,
            c.on_board,
            _name(people, c.actor_id, c.game.session),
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


def _ball_sheets(sessions: Sessions, until: datetime, people: PastNames) -> Table:
    rows = []
    for each in BallSheet.objects.filter(session__in=sessions).select_related("session"):
        signed = each.signed_at and each.signed_at <= until
        signature: list[Cell] = (
            [each.signed_at, _name(people, each.signed_by_id, each.session)]
            if signed
            else [None, "Not signed"]
        )
        started = Link(each.started_at, f"/records/ball-sheets/{each.id}/")
        rows.append([*_when(each.session), started, each.witness, *signature])
    columns = [
        moment("started_at", "Started"),
        text("volunteer", "Volunteer"),
        moment("signed_at", "Signed"),
        text("caller", "Caller"),
    ]
    return Table("ball-verification-sheets", "Ball Verification Sheets", [*WHEN, *columns], rows)


def _equipment_checks(sessions: Sessions, people: PastNames) -> Table:
    found = EquipmentCheck.objects.filter(session__in=sessions).order_by("at")
    rows = [
        [
            *_when(each.session),
            each.at,
            _name(people, each.caller_id, each.session),
            _name(people, each.official_id, each.session),
            each.player,
        ]
        for each in found.select_related("session")
    ]
    who = [text("caller", "Caller"), text("official", "Official"), text("witness", "Witness")]
    return Table("equipment-checks", "Equipment checks", [*WHEN, moment("at", "Time"), *who], rows)


def _verdict(claim: Claim, kept: Kept) -> str:
    if claim.closing in kept and claim.status != Claim.Status.WITHDRAWN:
        return "Valid" if claim.id in kept[claim.closing]["valid_claims"] else "Invalid"
    return claim.status.title()


def _call_backs(sessions: Sessions, kept: Kept) -> Table:
    claims = Claim.objects.filter(part__game__session__in=sessions, call_back__isnull=False)
    rows: list[list[Cell]] = [
        [
            *_when(each.part.game.session),
            Link(each.part.game.name, f"/reports/replays/{each.part.game_id}/"),
            each.face_number,
            _verdict(each, kept),
            *(each.call_back.get(name, "") for name in CALL_BACK),
        ]
        for each in claims.select_related("part__game__session", "closing")
        if each.call_back
    ]
    columns = [
        text("game", "Game"),
        serial("face", "Face"),
        text("verdict", "Verdict"),
        *CALL_BACK.values(),
    ]
    return Table("manual-call-backs", "Manual call-backs", [*WHEN, *columns], rows)


def _signed_for(sessions: Sessions, until: datetime, people: PastNames, kept: Kept) -> Table:
    holds = Hold.objects.filter(kind=Hold.Kind.SIGNATURE, prize__session__in=sessions)
    standing = holds.exclude(prize__status=Prize.Status.CANCELLED).exclude(prize__closing__in=kept)
    numbers = [number for facts in kept.values() for number in facts["slips_to_sign"]]
    slips = Prize.objects.filter(Q(id__in=standing.values("prize")) | Q(number__in=numbers))
    slips = slips.filter(at__lte=until).select_related("session").order_by("number")
    signatures = {hold.prize_id: hold for hold in holds.filter(released_at__lte=until)}
    since = Sum("lines__amount_cents", filter=Q(lines__at__gt=until), default=0)
    rows = []
    for slip in slips.annotate(game=game_name(), added_since=since):
        signed: list[Cell] = [None, "Not signed"]
        if hold := signatures.get(slip.id):
            signed = [hold.released_at, _name(people, hold.released_by_id, slip.session)]
        cents = slip.amount_cents - slip.added_since
        rows.append([*_when(slip.session), slip.number, slip.game, *signed, cents])
    columns = [
        serial("slip", "Slip"),
        text("game", "Game"),
        moment("signed_at", "Signed"),
        text("inspected_by", "Inspected by"),
        money("prize_cents", "Prize"),
    ]
    return Table("prizes-signed-for", "Prizes signed for", [*WHEN, *columns], rows)


def _disputes(sessions: Sessions, until: datetime, people: PastNames) -> Table:
    found = Dispute.objects.filter(closing__part__game__session__in=sessions, at__lte=until)
    rows = []
    for each in found.select_related("closing__part__game__session"):
        game, ruled = each.closing.part.game, each.ruled_at and each.ruled_at <= until
        ruling: list[Cell] = [
            each.ruling,
            _name(people, each.ruled_by_id, game.session),
            each.award_cents,
        ]
        replay = Link(game.name, f"/reports/replays/{game.id}/")
        outcome = ruling if ruled else ["Not yet ruled on", None, 0]
        rows.append([*_when(game.session), replay, each.face_number, *outcome])
    columns = [
        text("game", "Game"),
        serial("face", "Face"),
        text("ruling", "Ruling"),
        text("by", "By"),
        money("awarded_cents", "Awarded"),
    ]
    return Table("disputes", "Disputes", [*WHEN, *columns], rows)


def _pay_levels(sessions: Sessions, until: datetime, kept: Kept) -> Table:
    purses = Purse.objects.filter(
        closing__part__game__session__in=sessions, closing__at__lte=until, closing__undone_at=None
    ).exclude(levels_cents=0)
    game = "closing__part__game__"
    fields = (f"{game}session__business_date", f"{game}session__name", f"{game}name", "name")
    standing = purses.exclude(closing__in=kept)
    found: list[tuple[Any, ...]] = [
        *standing.values_list("closing", *fields, "amount_cents", "levels_cents"),
        *(
            (closing.id, *_when(closing.part.game.session), closing.part.game.name, *level)
            for closing, facts in kept.items()
            for level in facts["pay_levels"]
        ),
    ]
    found.sort(key=lambda row: row[0])
    rows = [[*facts, cents, change, cents + change] for _, *facts, cents, change in found]
    amounts = [
        money("announced_cents", "Announced"),
        money("changed_by_cents", "Changed by"),
        money("won_cents", "Won"),
    ]
    note = "Prizes that a pay level, a minimum payout or a bonus ball changed, before rounding."
    return Table(
        "pay-levels",
        "Pay levels",
        [*WHEN, text("game", "Game"), text("for", "For"), *amounts],
        rows,
        note=note,
    )


def _braille(sessions: Sessions, people: PastNames) -> Table:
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


def record_tables(sessions: Sessions, until: datetime) -> list[Table]:
    """Return the tables as they stood at `until`, so that a signed pack never changes."""
    people, kept = past_staff_names(), kept_facts(sessions, until)
    tables = [
        _amendments(sessions, people),
        _door_prizes(sessions, until),
        _side_prizes(sessions, until, people),
        _free_cards(sessions),
        _free_games(sessions),
        _readings(sessions, people),
        _tray_counts(sessions, people),
        _ball_sheets(sessions, until, people),
        _equipment_checks(sessions, people),
        _call_backs(sessions, kept),
        _signed_for(sessions, until, people, kept),
        _disputes(sessions, until, people),
        _pay_levels(sessions, until, kept),
        _braille(sessions, people),
    ]
    return [replace(table, optional=True) for table in tables]


@report(
    "draws-and-records",
    "Draws and records",
    "Door prizes and free cards, disputes and call-backs, and the checks that are witnessed.",
    group="Controls",
    icon="star",
    filters=[SESSION_TYPE, SESSION],
)
def draws_and_records(request: ReportRequest) -> Result:
    result = Result(record_tables(sessions_held(request), clock.now()))
    trays = result.table("tray-counts")
    differed = sum(
        a != b
        for a, b in zip(trays.values("in_the_tray"), trays.values("on_the_board"), strict=True)
    )
    result.stats = [
        Stat(
            "door_prizes_paid_cents",
            "Door prizes paid",
            result.table("door-prizes").total("paid_cents"),
        ),
        Stat(
            "free_cards_cents",
            "Free cards",
            result.table("free-cards").total("at_list_price_cents"),
            note="At list price",
        ),
        Stat(
            "tray_counts_that_differed",
            "Tray counts that differed",
            differed,
            "count",
            tone="warn" if differed else "",
        ),
    ]
    return result
