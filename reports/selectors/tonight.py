"""These selectors feed the live dashboard: sales against prizes, and what waits for a manager."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.db.models import Q

from core.audit.models import AuditEntry
from core.money import divide_half_up, dollars
from floor.live.selectors.board import Board
from floor.live.shapes import LivePot
from floor.stage.side_games import side_games
from games.models import Game
from games.plans import sales_of
from ledger.accounts import sign_of
from ledger.besides_bingo import GOODS, PARTS, RAFFLE_WIN
from ledger.models import Transfer
from ledger.selectors import balances, of_kind
from links.joining import models as links
from progressives.models import PotPlay
from progressives.selectors.stakes import share_now
from reports.framework import Cell, Link, ReportRequest, Stat, Table, count, moment, money, text
from reports.rules.margins import Margins, Page, shares_of
from reports.selectors.approvals import IS_APPROVAL, approvals_in
from reports.selectors.attendance import players_at
from reports.selectors.books import movements
from reports.selectors.links import drill, opening
from reports.selectors.margins import (
    NOT_PLAYED,
    SIDE_GAME_PAGES,
    booked_by_session,
    line_code,
    worked_out,
)
from sessions.models import BingoSession
from sessions.selectors.sessions import unclosed_sessions
from tickets.raffles.selectors.rounds import rounds
from verification.disputes.models import Dispute
from verification.prizes.models.prizes import Hold, Prize
from verification.rulings.selectors.hindsight import closings_in_doubt

LONGEST_SPAN = timedelta(days=365)
OTHER_LINES = {game.ledger_code: game.name for game in side_games()} | {"": "Shares rounded up"}
APPROVALS_SHOWN = 8
HOLDS = {Hold.Kind.MANAGER: "An unsigned ticket", Hold.Kind.REVIEW: "The paymaster's question"}
STATES = {"waiting": "To come", "precall": "In play", "playing": "In play", "finished": "Played"}
POT_STATES = {"estimate": "To come", "locked": "In play", "played": "Not won", "won": "WON"}


@dataclass(frozen=True)
class Dashboard:
    session: BingoSession
    sales_cents: int
    board_cents: int
    stats: list[Stat]
    games: Table
    pots: Table


def sessions_tonight() -> list[BingoSession]:
    """Return the sessions that are not yet closed, or else the last one."""
    return unclosed_sessions() or list(BingoSession.objects.order_by("-starts_at")[:1])


def _add_link_shares(board: Board, booked: Counter[tuple[str, str]]) -> None:
    """Add what each linked game will owe its link, which is booked only once prizes are locked."""
    to_come = (*Game.TO_COME, Game.Status.PLAYING)
    for game in (each for each in board.games if each.link and each.status in to_come):
        link = links.Link.objects.get(code=game.link)
        if not link.booked_games.filter(game=game).exists():
            shares = link.terms.shares_of(sales_of(game.products, board.sales))
            booked["link_shares", game.code] += shares.main_cents + shares.pot_cents


def _prize_board(board: Board) -> Margins:
    """Add the prizes and pots' shares that are still to come to what the books have so far."""
    key = board.session.id
    booked = booked_by_session(movements(Transfer.objects.filter(session_id=key)))[key]
    pages = []
    for game in board.games:
        parts, live = board.parts[game.id], game.status not in NOT_PLAYED
        pages.append(Page(game.code, game.products, [p.pot for p in parts if p.pot], live))
        to_come = (board.prize_cents(game, p) for p in parts if live and not p.won_at)
        booked["prizes", game.code] += sum(to_come) + sum(
            part.second_bingo_cents
            for part in parts
            if live and not part.closed_at and part.carry_on != "pot"
        )
    _add_link_shares(board, booked)
    promised: Counter[str] = Counter()
    for plan in (p for g in board.games if g.status not in NOT_PLAYED for p in g.side_prize_plans):
        promised[plan.kind] += plan.guaranteed()
    for kind, cents in (+promised).items():
        booked["prizes", kind] = max(booked["prizes", kind], cents)
    for code, play in board.plays.items():
        growing = play.status in (PotPlay.Status.ESTIMATE, PotPlay.Status.LOCKED)
        if growing and board.session.is_open:
            booked["pot_funding", code] += share_now(play, board.sales)
    tickets = {each: code for code, play in board.plays.items() for each in play.plan.products}
    return Margins.of(shares_of([*pages, *SIDE_GAME_PAGES], booked, tickets))


def _games(board: Board, margins: Margins, request: ReportRequest) -> Table:
    def state(game: Game) -> str:
        return STATES.get(game.status, game.status.title())

    lines = {("game", game.code): (game.name, state(game)) for game in board.games}
    costs = Counter(margins.prizes)
    costs.update(margins.into_pots)
    names = {code: play.plan.name for code, play in board.plays.items()} | OTHER_LINES
    for kind, code in sorted({*margins.sales, *costs} - lines.keys()):
        if margins.sales[kind, code] or costs[kind, code]:
            lines[kind, code] = (names.get(code, code.replace("_", " ").capitalize()), "")
    rows: list[list[Cell]] = [
        [
            *words,
            worked_out(request, margins.sales[line], game=line_code(line, "game")),
            costs[line],
            margins.sales[line] - costs[line],
        ]
        for line, words in lines.items()
    ]
    columns = [
        text("game", "Game"),
        text("status", "Status"),
        money("sales_cents", "Sales"),
        money("prizes_cents", "Prizes"),
        money("margin_cents", "Margin"),
    ]
    return Table("prize-board", "Prize board", columns, rows)


def _pot_state(pot: LivePot) -> str:
    return "MUST GO" if pot.must_go and pot.status != "won" else POT_STATES[pot.status]


def _pot_row(board: Board, pot: LivePot) -> list[Cell]:
    """Return a pot's row. Once play is over, a pot that was not reached shows no prize."""
    link = Link(pot.name, f"/pots/{pot.code}/sheet/")
    if board.session.is_open:
        return [link, _pot_state(pot), pot.count, pot.prize_cents]
    status = board.plays[pot.code].status
    if status in (PotPlay.Status.ESTIMATE, PotPlay.Status.LOCKED):
        return [link, "Not played", None, None]
    return [link, POT_STATES[status], pot.count, pot.prize_cents]


def _besides_bingo(session: BingoSession, request: ReportRequest) -> Iterator[Stat]:
    """Yield the figures that are outside the margin. A raffle's prize counts before it is won."""
    booked = balances(session_id=session.id)
    gains = {k: of_kind(booked, k).total() * -sign_of(k) for part in PARTS for k in part.kinds}
    to_come = sum(held.to_come_cents for held in rounds().filter(session=session))
    for part in PARTS:
        cents, note = part.of(gains), "Not in the margin"
        if part is RAFFLE_WIN and to_come:
            yield Stat(part.key, part.label, cents - to_come, note="After the prizes to come")
        elif cents:
            note = "Before tax, and not in the margin" if part is GOODS else note
            yield Stat(part.key, part.label, opening(request, cents, *part.kinds), note=note)


def dashboard(session: BingoSession, request: ReportRequest) -> Dashboard:
    board, on = Board(session), session.business_date
    request = replace(
        request,
        first=on,
        last=min(max(request.last, on), on + LONGEST_SPAN),
        filters={"session_id": str(session.id)},
    )
    games, players = _games(board, _prize_board(board), request), players_at(session)
    sales, prizes = games.total("sales_cents"), games.total("prizes_cents")
    games = games.with_totals({"sales_cents": opening(request, sales, "sales")})
    ahead = "Not yet covered" if sales < prizes else "Covered by sales"
    stats = [
        Stat("net_sales_cents", "Net sales", games.totals["sales_cents"]),
        Stat("prize_board_cents", "Prize board", prizes, note=ahead),
        Stat("margin_cents", "Margin", sales - prizes, tone="good" if sales >= prizes else "warn"),
        Stat("attendance", "Attendance", drill(request, players, "admissions"), "count"),
        Stat(
            "spend_a_head_cents",
            "Spend a head",
            divide_half_up(sales, players) if players else None,
        ),
    ]
    stats += _besides_bingo(session, request)
    pots = [_pot_row(board, pot) for pot in board.pots()]
    columns = [
        text("pot", "Pot"),
        text("status", "Status"),
        count("count", "Count", summed=False),
        money("stands_at_cents", "Prize", summed=False),
    ]
    table = Table("pots", "Pots", columns, pots, empty="This session plays for no pot.")
    return Dashboard(session, sales, prizes, stats, games, table)


def approvals_waiting(*, manages: bool) -> Table:
    """List what waits for a decision. Only a manager may open its pages, and so gets links."""
    holds = Hold.objects.filter(
        kind__in=list(HOLDS), released_at=None, prize__status=Prize.Status.OWED
    )
    waiting: list[tuple[datetime, str, str]] = [
        (at, f"{HOLDS[Hold.Kind(kind)]}: slip {number}, {dollars(cents)}", f"/payouts/{number}/")
        for at, kind, number, cents in holds.values_list(
            "prize__at", "kind", "prize__number", "prize__amount_cents"
        )
    ]
    disputes = Dispute.objects.filter(ruled_at=None)
    for at, name in disputes.values_list("at", "closing__part__game__name"):
        waiting.append((at, f"A dispute over {name}", "/put-right/"))
    for each in closings_in_doubt():
        game = each.part.game
        what = f"A new ruling on {game.name}, {each.part.pattern}"
        waiting.append((each.at, what, f"/put-right/?session={game.session_id}"))
    rows = [[Link(what, url) if manages else what, at] for at, what, url in sorted(waiting)]
    return Table(
        "waiting-for-a-decision",
        "Waiting for a decision",
        [text("what", "What"), moment("asked_at", "Won or raised")],
        rows,
        empty="Nothing is waiting.",
    )


def approvals_given(sessions: list[BingoSession]) -> Table:
    theirs = Q(session_id__in=[session.id for session in sessions])
    if sessions:
        theirs |= Q(session_id=None, at__gte=min(session.opened_at for session in sessions))
    entries = AuditEntry.objects.filter(theirs).filter(IS_APPROVAL).order_by("-number")
    rows: list[list[Cell]] = [
        [f"{each.what} ({each.actor})", each.approver, each.at]
        if each.approver and each.approver != each.actor
        else [each.what, each.actor, each.at]
        for each in approvals_in(entries, APPROVALS_SHOWN)
    ]
    return Table(
        "approved-lately",
        "Approved lately",
        [text("what", "What"), text("approved_by", "Approved by"), moment("at", "Time")],
        rows,
        empty="None yet.",
    )
