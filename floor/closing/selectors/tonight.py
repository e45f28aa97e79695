"""This selector reads how far an unclosed session has come, for the Tonight page."""

from dataclasses import dataclass

from floor.runners.selectors import game_to_report_for
from games.models import Game
from ledger.selectors import net_sales
from sales.cash.models.drawers import CashMove
from sales.cash.selectors.drawers import overdrawn
from sales.stock.selectors.paper_flags import paper_flags
from sales.stock.shapes.stock import PaperFlag
from sales.till.selectors.floor_sales import yet_to_report
from sessions.models import BingoSession
from tickets.breakopens.models import Deal
from tickets.breakopens.selectors.deals import session_break_opens
from tickets.breakopens.selectors.events import events_due
from tickets.breakopens.shapes import SessionBreakOpens
from tickets.raffles.models import RaffleRound
from tickets.raffles.selectors.rounds import rounds
from verification.prizes.selectors.prizes import waiting_prizes


@dataclass(frozen=True)
class InHand:
    session: BingoSession
    games: int
    played: int
    in_play: Game | None
    coming: Game | None
    sales_cents: int
    prizes_owed: int
    drawers: int
    counted: int
    awaits_floats: bool
    overdrawn: list[str]
    flags: list[PaperFlag]
    yet_to_report: list[str]
    break_opens: SessionBreakOpens
    events_due: list[Deal]
    raffles: list[RaffleRound]


def in_hand(session: BingoSession) -> InHand:
    games, coming = list(session.games.all()), game_to_report_for(session)
    closings = list(session.drawers.values_list("closed_at", flat=True))
    has_floats = session.drawers.filter(moves_in__kind=CashMove.Kind.FLOAT).exists()
    return InHand(
        session=session,
        games=len(games),
        played=sum(game.status == Game.Status.FINISHED for game in games),
        in_play=next((game for game in games if game.status in Game.IN_PLAY), None),
        coming=coming,
        sales_cents=net_sales(session.id).total(),
        prizes_owed=waiting_prizes().filter(session=session).count(),
        drawers=len(closings),
        counted=len(closings) - closings.count(None),
        awaits_floats=not has_floats and all(game.status == Game.Status.WAITING for game in games),
        overdrawn=overdrawn(session.id),
        flags=paper_flags(session.id),
        yet_to_report=yet_to_report(coming) if coming else [],
        break_opens=session_break_opens(session),
        events_due=events_due(),
        raffles=list(rounds().filter(session=session, tickets__gt=0)),
    )
