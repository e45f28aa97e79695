"""These commands enter the side prizes that need the caller, and take back a wrong entry."""

import secrets
from collections.abc import Callable, Sequence

from core.commands import command, note
from core.errors import BadInput, NotAllowed, Refusal, find
from floor.calling.services.door_prizes import receipts_of_players
from floor.stage.selectors import session_on_stage, the_stage
from floor.stage.services import announce
from hall.staff.models import Staff
from hall.staff.roles import MANAGER
from hall.staff.services.approvals import require_role
from sales.till.selectors.receipts import get_sale
from sessions.models import BingoSession
from sessions.selectors.sessions import get_session
from verification.prizes.models.prizes import Prize
from verification.prizes.services.payouts import require_owed
from verification.side_prizes.models import SideAward
from verification.side_prizes.selectors import Earned, SidePrizes, side_awards
from verification.side_prizes.services import give, take_back
from verification.side_prizes.shapes import SidePrizeEntry

Pick = Callable[[Sequence[int]], int]


def _require_unsigned_or_manager(actor: Staff, session: BingoSession) -> None:
    if session.status == BingoSession.Status.CLOSED and not actor.holds(MANAGER):
        raise NotAllowed("manager_only", f"{session} is closed. Only a manager can do this now.")


def _to_neighbours(earned: Earned, entry: SidePrizeEntry) -> SideAward:
    if entry.neighbours is None:
        raise BadInput.at("neighbours", "Say how many players sit beside the winner: 0, 1 or 2.")
    return give(earned, cents=earned.plan.amounts[0], players=entry.neighbours)


def _as_picked(earned: Earned, entry: SidePrizeEntry) -> SideAward:
    if entry.amount_cents is None or entry.amount_cents not in earned.plan.amounts:
        raise BadInput.at("amount_cents", f"This second chance pays {earned.plan.pays}.")
    if not entry.witness:
        raise BadInput.at("witness", "Name the person who saw it picked.")
    return give(earned, cents=entry.amount_cents, witness=entry.witness)


def _by_draw(earned: Earned, side: SidePrizes, pick: Pick) -> SideAward:
    drawn = {award.receipt for award in side.awards}
    entries = [each for each in receipts_of_players(side.session) if each not in drawn]
    if not entries:
        raise Refusal("no_entries", "No receipt of this session is left to draw from.")
    sale = get_sale(pick(entries))
    note(receipt=sale.number, entries=len(entries))
    return give(earned, cents=earned.plan.amounts[0], sale=sale, entries=len(entries))


@command("side_prize.given", urgent=True)
def give_side_prize(
    *, actor: Staff, session_id: int, entry: SidePrizeEntry, pick: Pick = secrets.choice
) -> SideAward:
    """Make the slips for one that is due. Only a simulation passes its own `pick`."""
    session = get_session(session_id)
    _require_unsigned_or_manager(actor, session)
    side = SidePrizes(session)
    earned = next((each for each in side.ungiven if each.key == entry.key), None)
    if earned is None:
        raise Refusal("not_due", "That side prize has already been given, or is not due.")
    if earned.in_doubt:
        raise Refusal("win_in_doubt", f"{earned.game.name} waits for a manager's new ruling.")
    match earned.plan.needs:
        case "neighbours":
            award = _to_neighbours(earned, entry)
        case "pick":
            award = _as_picked(earned, entry)
        case _:
            award = _by_draw(earned, side, pick)
    if session == session_on_stage(the_stage()):
        announce(session, award.words)
    slips = [slip.number for slip in award.slips.all()]
    note(session_id=session_id, kind=award.kind, prize=slips, amount_cents=award.amount_cents)
    return award


@command("side_prize.taken_back", urgent=True)
def take_back_side_prize(
    *, actor: Staff, approver: Staff | None, award_id: int, reason: str
) -> SideAward:
    """Cancel an unpaid entry. Only a draw that nobody has claimed needs no manager."""
    award = find(side_awards(), "such side prize", id=award_id)
    _require_unsigned_or_manager(actor, award.game.session)
    if award.status != SideAward.Status.STANDING:
        raise Refusal("already_settled", "That side prize has already been cancelled.")
    if not award.plan.needs:
        raise Refusal("follows_the_record", "The balls decide that prize. Fix the miscall instead.")
    for slip in award.slips_that_are(Prize.Status.PAID):
        require_owed(slip.number)
    if award.sale is None:
        require_role(actor=actor, approver=approver, roles=[MANAGER], of="Taking back a prize")
    take_back(award, reason)
    take_down_if_cancelled(award.game.session)
    note(session_id=award.game.session_id, kind=award.kind, side_prize=award.id)
    return award


def take_down_if_cancelled(session: BingoSession) -> None:
    """Stop the monitors from announcing a side prize that no longer stands."""
    latest = side_awards().filter(game__session=session).last()
    cancelled = latest and latest.status != SideAward.Status.STANDING
    if latest and cancelled and the_stage().announcement == latest.words:
        announce(session, "")
