"""The report of raffles and the session's pack share these tables."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime

from django.db.models import QuerySet

from ledger.accounts import RAFFLES
from ledger.models import Transfer
from ledger.movements import movements
from reports.framework import Cell, Link, Table, count, moment, money, serial, text
from sessions.models import BingoSession
from tickets.raffles.models import RaffleDraw, RaffleRound, RaffleSale
from tickets.raffles.selectors.rounds import draw_states, rounds
from tickets.raffles.shapes import DrawState

OUTCOMES = {"stands": "Stands", "redrawn": "Drawn again", "mistyped": "Mistyped"}


def by_raffle(transfers: QuerySet[Transfer]) -> Table:
    """Sum these transfers for each session's raffle."""
    booked: defaultdict[int | None, Counter[tuple[str, str]]] = defaultdict(Counter)
    for each in movements(transfers):
        if each.kind in RAFFLES:
            booked[each.session_id][each.kind, each.code] += each.cents
    rows: list[list[Cell]] = []
    for held in rounds().filter(session_id__in=[0, *filter(None, booked)]):
        codes = (held.plan.code, held.plan.code, held.plan.pot or "")
        keys = list(zip(RAFFLES, codes, strict=True))
        if any(key in booked[held.session_id] for key in keys):
            sales, prize, pot = (booked[held.session_id][key] for key in keys)
            rows.append([str(held.session), str(held), sales, -prize, -pot, sales + prize + pot])
    columns = [
        text("session", "Session"),
        text("raffle", "Raffle"),
        money("sales_cents", "Sales"),
        money("prizes_cents", "Prize"),
        money("into_pot_cents", "Into its pot"),
        money("win_cents", "Win"),
    ]
    return Table("raffles", "Raffles", columns, rows, note="Sales are after voids and refunds.")


def draws(sessions: QuerySet[BingoSession], until: datetime | None = None) -> Table:
    """List each stub that was drawn. With `until`, nothing that can change afterwards is shown."""
    made = RaffleDraw.objects.filter(round__session__in=sessions)
    made = made.filter(at__lte=until) if until else made
    by_round: defaultdict[RaffleRound, list[RaffleDraw]] = defaultdict(list)
    for draw in made.select_related("round__session", "actor", "witness"):
        by_round[draw.round].append(draw)
    rows: list[list[Cell]] = [
        [
            str(held.session),
            Link(str(held), f"/raffle-tickets/{each.ticket}/"),
            each.at,
            each.ticket,
            each.drawn_by,
            each.witness,
            held.outcome if each.outcome == "stands" and not until else _outcome(each),
        ]
        for held, own in by_round.items()
        for each in draw_states(own)
    ]
    columns = [
        text("session", "Session"),
        text("raffle", "Raffle"),
        moment("at", "When"),
        serial("ticket", "Ticket"),
        text("drawn_by", "Entered by"),
        text("witness", "Witness"),
        text("outcome", "Outcome"),
    ]
    return Table("raffle-draws", "Raffle draws", columns, rows)


def _outcome(draw: DrawState) -> str:
    return f"{OUTCOMES[draw.outcome]}: {draw.reason}" if draw.reason else OUTCOMES[draw.outcome]


def by_seller(
    sessions: QuerySet[BingoSession], people: Mapping[int, str], until: datetime | None = None
) -> Table:
    sold = RaffleSale.objects.filter(round__session__in=sessions)
    grouped: defaultdict[tuple[RaffleRound, int], list[RaffleSale]] = defaultdict(list)
    for sale in sold.select_related("round__session", "drawer"):
        grouped[sale.round, sale.drawer.staff_id].append(sale)
    rows: list[list[Cell]] = [
        [str(held.session), str(held), people[staff_id], *_sold(sales, until)]
        for (held, staff_id), sales in grouped.items()
    ]
    columns = [
        text("session", "Session"),
        text("raffle", "Raffle"),
        text("seller", "Seller"),
        count("tickets", "Tickets"),
        count("voided", "Voided"),
        money("sales_cents", "Sales"),
    ]
    return Table("raffles-by-seller", "Raffle tickets, by seller", columns, rows)


def _sold(sales: Sequence[RaffleSale], until: datetime | None) -> list[Cell]:
    standing = [s for s in sales if not s.voided_at or (until and s.voided_at > until)]
    issued, kept = (sum(len(sale.numbers) for sale in some) for some in (sales, standing))
    return [kept, issued - kept, sum(sale.total_cents for sale in standing)]
