"""In one session a pot is locked, completed, and won or not. A correction can put it back."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from core import commands
from core.errors import Refusal
from core.money import dollars
from games.models import Game
from games.plans import GamePlan
from progressives.models import Pot, PotMove, PotPlay
from progressives.rules import money
from progressives.rules.state import PotState
from progressives.rules.terms import games_for, terms_of
from progressives.selectors.approvals import approval_gap
from progressives.selectors.play_offs import play_off_for
from progressives.selectors.stakes import occasion_of, share_now, stake_of
from progressives.services.moves import move_pot
from sessions.models import BingoSession
from sessions.selectors.sessions import booking_for

Status = PotPlay.Status
Kind = PotMove.Kind


def create_plays(session: BingoSession, games: Sequence[GamePlan]) -> list[PotPlay]:
    """Make the session play for each pot that its type feeds and that its games carry.

    An amended session keeps the plays that it has, and only the new ones are returned.
    """
    offers = {offer.code: offer for offer in session.offers.all()}
    prices = {code: offer.price_cents for code, offer in offers.items()}
    kind = session.session_type.code
    running = Pot.objects.filter(retired=False).exclude(plays__session=session)
    pots = [pot for pot in running if games_for(pot.plan, kind, games, prices)]
    for pot in pots if session.jurisdiction.needs_pot_approval else []:
        if gap := approval_gap(pot, terms_of(pot.plan, kind, games, prices, offers)):
            raise Refusal(
                "pot_not_approved",
                f"{session.jurisdiction.name} needs the {pot.name} approved before it is played. "
                f"{gap} Under Pots, record the approval or retire the pot.",
            )
    return PotPlay.objects.bulk_create(
        PotPlay(
            session=session,
            pot=pot,
            frozen_settings=_frozen_settings(pot, session, games),
            play_off_on=play_off_for(pot, session),
        )
        for pot in pots
    )


def _frozen_settings(pot: Pot, session: BingoSession, games: Sequence[GamePlan]) -> dict[str, Any]:
    """Return the pot's settings. A special event's guarantee holds at the cap too."""
    settings: dict[str, Any] = pot.settings
    prize, events = pot.plan.capped_consolation, session.session_type.special_events
    if prize is None or not events.filter(date=session.business_date).exists():
        return settings
    least = max(p.special_event_cents for game in games for p in game.parts if p.pot == pot.code)
    return settings | {"capped_consolation": prize.at_least(least).model_dump(mode="json")}


def session_playing_for(pot: Pot) -> BingoSession | None:
    """Return the open session, if any, that has announced this pot and can still win it."""
    play = pot.plays.exclude(locked_entry=None).order_by("locked_entry").last()
    if play is None or not play.session.is_open:
        return None
    unfinished = play.session.games.filter(status__in=Game.UNFINISHED)
    if play.plan.lucky:
        live = play.status != Status.WON or play.plan.wins_again
        live &= any(pot.code in game.lucky_pots for game in unfinished)
    else:
        live = play.status == Status.LOCKED and unfinished.filter(parts__pot=pot.code).exists()
    return play.session if live else None


def lock(play: PotPlay, net_sales: Mapping[str, int]) -> None:
    """Fix what the session plays for. Of two open sessions, the first to play goes first."""
    if play.status != Status.ESTIMATE:
        return
    if other := session_playing_for(play.pot):
        raise Refusal(
            "pot_in_use",
            f"{other} is still playing for the {play.plan.name}. "
            "Play its remaining games, or have a manager end it.",
        )
    stake = stake_of(play, net_sales)
    play.sales_cents = play.plan.sales_from(net_sales)
    play.share_cents = share_now(play, net_sales)
    play.prize_cents, play.count, play.must_go = stake.prize_cents, stake.count, stake.must_go
    play.status, play.locked_entry = Status.LOCKED, commands.current().number
    play.save()


def _move(
    play: PotPlay, kind: PotMove.Kind, change: money.Change, status: PotPlay.Status
) -> PotMove:
    play.status = status
    play.save(update_fields=["status"])
    return move_pot(play.pot, kind, change, booking_for(play.session), play=play)


def complete(play: PotPlay) -> list[PotMove]:
    """Put the session's share in, once, when a part that plays for the pot has closed.

    A lucky-number pot takes its step now too, because nobody knows which of its parts will be the
    session's last. A win takes the step out again.
    """
    if play.status != Status.LOCKED:
        return []
    day = play.session.business_date
    change = money.complete(play.plan, play.pot.state, share_cents=play.share_cents, on=day)
    completed = _move(play, Kind.COMPLETED, change, Status.PLAYED)
    return [completed, *(go_unwon(play) if play.plan.lucky else [])]


def go_unwon(play: PotPlay) -> list[PotMove]:
    change = money.go_unwon(play.plan, play.pot.state, on=play.session.business_date)
    return (
        [] if change.state == play.pot.state else [_move(play, Kind.UNWON, change, Status.PLAYED)]
    )


def win(play: PotPlay, *, unplayed_cents: int = 0) -> PotMove:
    """Move the prize to prizes owed."""
    if play.status == Status.WON:
        least = play.plan.minimum_cents
        change = money.Change(play.pot.state, guarantee_cents=least, paid_cents=least)
    else:
        step = play.moves.filter(kind=Kind.UNWON, undone_by=None).first()
        change = money.win(
            play.plan,
            _without(play.pot, step) if step else play.pot.state,
            prize_cents=play.prize_cents,
            unplayed_cents=unplayed_cents,
            play_off_on=play.play_off_on,
        )
        change = replace(change, added_cents=change.added_cents - (step.added_cents if step else 0))
    return _move(play, Kind.WON, change, Status.WON)


def add_late_sales(play: PotPlay, sales_cents: int) -> list[PotMove]:
    """Work the session's stake out again, as if these sales had been known in time."""
    pot, plan, was_share, was_prize = play.pot, play.plan, play.share_cents, play.prize_cents
    completed = play.moves.filter(kind=Kind.COMPLETED, undone_by=None).first()
    opening = _before(completed).state if completed else pot.state
    play.sales_cents += sales_cents
    play.share_cents = money.share_from(plan, play.sales_cents)
    stake = money.stake(plan, opening, share_cents=play.share_cents, on=occasion_of(play))
    play.prize_cents = max(stake.prize_cents, was_prize)
    # A counted pot's game that is over cannot become a MUST GO afterwards.
    play.must_go |= stake.must_go and (completed is None or plan.lucky)
    play.save()
    if completed is None:
        return []
    was, now = (money.fill(plan, opening, share) for share in (was_share, play.share_cents))
    added, topped_up, from_pot = now.added_cents - was.added_cents, 0, 0
    if play.status == Status.WON:
        topped_up = play.prize_cents - was_prize
        from_pot = min(play.prize_cents, now.state.balance_cents)
        from_pot -= min(was_prize, was.state.balance_cents)
    kept = money.fill(plan, pot.state, added - from_pot)
    passing = replace(kept.state, balance_cents=kept.state.balance_cents + from_pot)
    changes = {
        Kind.LATE_SALES: money.Change(passing, kept.added_cents + from_pot),
        Kind.WON: money.Change(kept.state, 0, topped_up - from_pot, topped_up),
    }
    return [
        _move(play, kind, change, Status(play.status))
        for kind, change in changes.items()
        if change.added_cents or change.paid_cents or change.guarantee_cents
    ]


def add_sales_since_lock(session: BingoSession, net_sales: Mapping[str, int]) -> None:
    """Give each pot that was played for its share of what was sold after its prize was fixed."""
    played = session.pot_plays.filter(status__in=(Status.PLAYED, Status.WON))
    for play in played.select_related("pot"):
        more = share_now(play, net_sales) - play.share_cents
        if more > 0 and (change := money.fill(play.plan, play.pot.state, more)).added_cents:
            reason = (
                f"Includes {dollars(change.added_cents)} from sales after its game had started."
            )
            booking = booking_for(session)
            move_pot(play.pot, Kind.LATE_SALES, change, booking, play=play, reason=reason)


def raise_prize(play: PotPlay, prize_cents: int) -> list[PotMove]:
    """Make the prize up to this at the hall's cost. Any winners are owed the difference."""
    more, play.prize_cents = prize_cents - play.prize_cents, prize_cents
    play.save(update_fields=["prize_cents"])
    if not more or play.status != Status.WON:
        return []
    change = money.Change(play.pot.state, guarantee_cents=more, paid_cents=more)
    return [_move(play, Kind.WON, change, Status.WON)]


def add_unplayed(play: PotPlay, cents: int) -> PotMove:
    """Add the rise in a consolation that went to start the next pot."""
    change = money.fill(play.plan, play.pot.state, cents)
    return _move(play, Kind.LATE_SALES, change, Status(play.status))


def _before(move: PotMove) -> PotMove:
    return PotMove.objects.filter(pot=move.pot_id, id__lt=move.id).latest("id")


def _without(pot: Pot, move: PotMove) -> PotState:
    """Return the pot's figures without one move. Any made since keep their money."""
    before = _before(move)
    balance = pot.balance_cents + before.balance_cents - move.balance_cents
    seed = pot.seed_cents + before.seed_cents - move.seed_cents
    if min(balance, seed) < 0:
        raise Refusal("pot_moved_on", f"The {pot.name} has been paid out or lowered since.")
    return replace(before.state, balance_cents=balance, seed_cents=seed)


def undo(play: PotPlay, move: PotMove, reason: str) -> None:
    """Take back one move."""
    pot = play.pot
    state = _without(pot, move)
    change = money.Change(state, -move.added_cents, -move.guarantee_cents, -move.paid_cents)
    booking = booking_for(play.session)
    move_pot(pot, Kind.UNDONE, change, booking, play=play, undoes=move, reason=reason)
    _set_status_from_moves(play)


def give_back(play: PotPlay, won: PotMove, reason: str) -> None:
    """Take back a win after a later session has played for the pot, whose count is left alone.

    A fixed jackpot has been put up afresh already, so its money goes back to the hall.
    """
    from_pot = won.paid_cents - won.guarantee_cents
    returned = money.fill(play.plan, play.pot.state, from_pot if play.plan.growing.grows else 0)
    added = returned.added_cents - from_pot
    change = money.Change(returned.state, added, -won.guarantee_cents, -won.paid_cents)
    booking = booking_for(play.session)
    move_pot(play.pot, Kind.UNDONE, change, booking, play=play, undoes=won, reason=reason)
    _set_status_from_moves(play)


def _set_status_from_moves(play: PotPlay) -> None:
    standing = set(play.moves.filter(undone_by=None).values_list("kind", flat=True))
    played = Status.PLAYED if Kind.COMPLETED in standing else Status.LOCKED
    play.status = Status.WON if Kind.WON in standing else played
    play.save(update_fields=["status"])
