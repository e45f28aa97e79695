"""This service makes an amendment's changes to games and pots, and protects what has been sold."""

from collections import Counter

from core.errors import Refusal
from games.linking import watch
from games.models import Game, Part
from games.plans import GamePlan
from games.services.amendments import keep_plans, remake_games
from ledger.selectors import net_sales
from planning.rules.amendments import Lineup
from progressives.models import PotPlay
from progressives.rules.terms import terms_of
from progressives.selectors.approvals import approval_gap
from progressives.selectors.stakes import share_now
from progressives.services.pot_play import create_plays
from refunds.selectors.paper import refunded_from_the_floor
from sales.accounts.selectors.dealt import faces_in_play
from sales.accounts.services.dealing import deal_into
from sales.till.models.floor_sales import FloorLine
from sales.till.models.sales import SaleLine, SoldAs
from sessions.models import BingoSession

DROP_IT = "Refund those sales first, or drop the game so that they can be refunded."


def amend_games(session: BingoSession, before: Lineup, after: Lineup) -> None:
    """Call this inside a command, once the new prices are in force."""
    old = {game.code: game for game in session.games.all()}
    for game in old.values():
        watch(game)
    _require_approved(session, before, after)
    new_pots = {play.plan.code for play in create_plays(session, after.games)}
    added = session.offers.exclude(code__in=before.prices_cents)
    opening = set(added.values_list("on_sale_from", flat=True))
    remade = [
        plan
        for plan in after.games
        if plan not in before.games
        or (
            old[plan.code].status == Game.Status.WAITING
            and (plan.code in opening or new_pots & _pots_named(plan))
        )
    ]
    tickets = {play.plan.code: play.plan.ticket or "" for play in session.pot_plays.all()}
    remake_games(session, remade, tickets)
    keep_plans(session, after.games, list(old))
    for game in session.games.filter(code__in=[plan.code for plan in remade]):
        if game.code in old:
            _require_sales_honoured(session, old[game.code], game)
        deal_into(game)
        watch(game)
    _drop_idle_pots(session)


def _pots_named(plan: GamePlan) -> set[str | None]:
    return {*plan.lucky_pots, *(part.pot for part in plan.parts)}


def _require_approved(session: BingoSession, before: Lineup, after: Lineup) -> None:
    """Refuse a pot's new price or prize, where the regulator must have approved it."""
    kind, offers = session.session_type.code, {each.code: each for each in session.offers.all()}
    for play in session.pot_plays.all() if session.jurisdiction.needs_pot_approval else []:
        old, new = (
            set(terms_of(play.plan, kind, e.games, e.prices_cents, offers)) for e in (before, after)
        )
        if new - old and (gap := approval_gap(play.pot, new - old)):
            message = f"{session.jurisdiction.name} needs that change to the {play.plan.name} "
            raise Refusal("pot_not_approved", f"{message}approved first. {gap}")


def _held(session: BingoSession, *, electronic: bool) -> Counter[str]:
    """Count what players hold, by product code."""
    held: Counter[str] = Counter()
    for line in SaleLine.objects.filter(
        sale__session=session, sale__voided_at=None, sale__electronic=electronic
    ):
        held[line.product] += line.held
    if not electronic:
        reported = FloorLine.objects.filter(report__session=session, report__voided_at=None)
        for sold in reported.exclude(sold_as=SoldAs.TRADE_IN):
            held[sold.product] += sold.quantity
        held.subtract(refunded_from_the_floor(session.id))
    return +held


def _require_sales_honoured(session: BingoSession, was: Game, now: Game) -> None:
    """Refuse a change that would leave a player with cards that neither play nor are refunded."""
    paper, electronic = _held(session, electronic=False), _held(session, electronic=True)
    tickets = {code for game in session.games.all() for code in game.tickets}
    lost = (set(was.products) - set(now.products)) | (set(was.tickets) - tickets)
    if offer := session.offers.filter(code__in=lost & {*paper, *electronic}).first():
        raise Refusal("already_sold", f"{offer.name} has been sold for {was.name}. {DROP_IT}")
    if now.played_on == "devices" != was.played_on and paper.keys() & set(was.products):
        raise Refusal("already_sold", f"Paper has been sold for {was.name}. {DROP_IT}")
    unplayable = now.played_on == "paper" or now.dual != was.dual
    if unplayable and faces_in_play().filter(game=now).exists():
        raise Refusal("already_sold", f"Devices hold faces for {was.name}. {DROP_IT}")


def _drop_idle_pots(session: BingoSession) -> None:
    """Stop playing for a pot that no game carries any more, unless sales have fed it."""
    carried = set(Part.objects.filter(game__session=session).values_list("pot", flat=True))
    carried |= {code for game in session.games.all() for code in game.lucky_pots}
    idle = session.pot_plays.filter(status=PotPlay.Status.ESTIMATE).exclude(pot__code__in=carried)
    for play in idle:
        if share_now(play, net_sales(session.id)):
            message = f"Players have paid into the {play.plan.name} pot. {DROP_IT}"
            raise Refusal("already_sold", message)
        play.delete()
