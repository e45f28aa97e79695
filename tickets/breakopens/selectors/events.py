"""These selectors read the event prizes that are to be decided, and the pots that they can win."""

from django.db.models import Q

from games.models import Game
from progressives.models import Pot
from sessions.models import BingoSession
from tickets.breakopens.models import Deal
from tickets.breakopens.selectors.deals import open_deals
from tickets.breakopens.selectors.types import pots_to_feed
from tickets.breakopens.shapes import LiveEventGame

MOST_ON_THE_MONITORS = 6


def deciding_game(deal: Deal) -> Game | None:
    """Return the deal's game, unless it was given up before its first ball."""
    game = deal.game
    given_up = game and game.status in (Game.Status.SKIPPED, Game.Status.ABANDONED)
    return None if game and given_up and not game.drawn else game


def is_due(deal: Deal) -> bool:
    """Tell whether players are now waiting for the deal's event prize."""
    game = deciding_game(deal)
    return deal.event_undecided and (not deal.tickets_left or bool(game and game.drawn))


def events_due() -> list[Deal]:
    return [deal for deal in open_deals().select_related("game") if is_due(deal)]


def pots_to_win(deal: Deal) -> list[Pot]:
    """Return the deal's own jackpots. It may also feed a pot that only bingo wins."""
    fed = {step.pot for step in deal.plan.steps}
    return [pot for code, pot in pots_to_feed().items() if code in fed and not pot.plan.on_bingo]


def games_to_choose(session: BingoSession | None) -> list[Game]:
    """Return the games to come in which any ball on a ticket can be called."""
    to_come = Game.objects.filter(session=session, status__in=Game.TO_COME, turn=0)
    return [game for game in to_come if game.calling.is_plain]


def live_event_games(session: BingoSession) -> list[LiveEventGame]:
    """Return the event prizes that are on sale or awaited, and those won in this session."""
    selling = Q(status__in=(Deal.Status.OUT, Deal.Status.OPEN), decided_at=None)
    deals = Deal.objects.filter(selling | Q(decided_at__gte=session.opened_at))
    shown = [deal for deal in deals.select_related("game") if deal.plan.event_prize_cents]
    won = sorted((deal for deal in shown if deal.decided_at), key=lambda deal: str(deal.decided_at))
    waiting = [deal for deal in shown if not deal.decided_at]
    waiting.sort(key=lambda deal: (not deal.game_id, deal.status != Deal.Status.OUT))
    return [_live(deal) for deal in [*won[-2:], *waiting][:MOST_ON_THE_MONITORS]]


def _won_cents(deal: Deal) -> int:
    """Return what its event paid, with any jackpot."""
    slips = deal.slips.filter(for_event=True, prize__cancelled_at=None)
    return sum(slips.values_list("prize__amount_cents", flat=True))


def _live(deal: Deal) -> LiveEventGame:
    game = deciding_game(deal)
    return LiveEventGame(
        name=deal.plan.name,
        prize_cents=_won_cents(deal) if deal.decided_at else deal.plan.event_prize_cents,
        terms=deal.result or deal.plan.deciding.terms(game.name if game else ""),
        game_id=game.id if game else None,
        won_at=deal.decided_at,
    )
