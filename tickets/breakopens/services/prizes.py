"""These commands put a deal's large winners and event prizes on slips, for the paymaster."""

from core import clock
from core.commands import command, note
from core.errors import BadInput, Refusal, find
from core.questions import ask
from games.models import Game
from hall.staff.models import Staff
from hall.staff.roles import MANAGER, PAYMASTER
from progressives.models import PotMove
from progressives.services import ticket_moves
from sessions.models import BingoSession
from sessions.selectors.sessions import booking_for, get_session
from tickets.breakopens.models import Deal, DealSlip
from tickets.breakopens.rules.events import Evidence
from tickets.breakopens.selectors.deals import counts, get_deal
from tickets.breakopens.selectors.events import deciding_game, pots_to_win
from tickets.breakopens.services.books import (
    bring_up_to_date,
    enter,
    enter_pot_move,
    require_room_for,
    standing_pot_moves,
)
from tickets.breakopens.services.selling import require_own
from tickets.breakopens.shapes import DealAward, DealWinner, EventDecision
from verification.prizes.models.prizes import Prize
from verification.prizes.rules.shares import holds_on, one_share
from verification.prizes.services.payouts import require_owed
from verification.prizes.services.side_prizes import award_side_prize

LONGEST_NAME = 60


def _require_opened(deal: Deal) -> None:
    if not any(count.sold or count.unsold is None for count in deal.counts.all()):
        raise Refusal("deal_not_sold", f"No ticket of {deal} has been sold. Check the serial.")


def _make_slips(
    deal: Deal,
    session: BingoSession,
    *,
    cents: int,
    each_cents: int,
    winners: int = 1,
    with_a_pot: bool = False,
    for_event: bool = False,
) -> DealAward:
    holds = holds_on(
        session.jurisdiction,
        session.rules,
        total_cents=each_cents,
        largest_purse_cents=cents,
        shares_a_pot=with_a_pot,
        ticket_unsigned=False,
    )
    what = f"{'Event prize' if for_event else 'Winner'} of deal {deal.serial}"
    numbers = []
    for _ in range(winners):
        prize = award_side_prize(
            session, game=deal.plan.name, what=what[:LONGEST_NAME], cents=each_cents, holds=holds
        )
        deal.slips.create(prize=prize, for_event=for_event)
        numbers.append(prize.number)
    note(serial=deal.serial, prize=numbers, amount_cents=each_cents)
    return DealAward(slips=numbers, each_cents=each_cents, held=bool(holds))


@command("deal.winner_recorded", urgent=True)
def record_winner(*, actor: Staff, deal_id: int, winner: DealWinner) -> DealAward:
    """Put an instant winner on a slip. It counts towards the prize total, and no drawer's win."""
    deal, session = get_deal(deal_id), get_session(winner.session_id)
    _require_opened(deal)
    if not actor.holds(PAYMASTER):
        require_own(actor, counts().filter(deal=deal).latest("id"))
    cents = winner.amount_cents
    require_room_for(deal, cents, "amount_cents")
    standing = deal.slips.exclude(prize__status=Prize.Status.CANCELLED)
    if same := standing.filter(for_event=False, prize__amount_cents=cents).last():
        ask(f"Slip {same.prize.number} is for the same amount on {deal}. Is this another ticket?")
    award = _make_slips(deal, session, cents=cents, each_cents=cents)
    enter(deal, session, f"Winner on slip {award.slips[0]}", slips_cents=cents)
    return award


@command("deal.game_chosen", urgent=True)
def choose_game(*, actor: Staff, deal_id: int, game_id: int) -> Deal:
    """Name the game whose balls decide the event prize, before any of them is known."""
    deal, game = get_deal(deal_id), find(Game.objects.all(), "such game", id=game_id)
    if not deal.plan.deciding.needs_game:
        raise Refusal("no_event", f"{deal} is not decided by the balls of a game.")
    _require_undecided(deal)
    _require_opened(deal)
    if game.drawn or game.status not in Game.UNFINISHED:
        raise Refusal("game_begun", f"{game.name} has begun or is over. Choose a game to come.")
    if not game.calling.is_plain:
        message = f"{game.name} does not call every ball, so some tickets could never win."
        raise Refusal("not_every_ball", f"{message} Choose another game.")
    if (present := deciding_game(deal)) and present.drawn:
        if present.status in Game.UNFINISHED or not actor.holds(MANAGER):
            message = f"{deal} is played on {present.name}. After it, a manager can move it."
            raise Refusal("game_begun", message)
        ask(f"{deal} was played on {present.name}. Did nobody win it there?")
    deal.game = game
    deal.save()
    enter(deal, game.session, f"Put on {game.name}")
    note(session_id=game.session_id, serial=deal.serial, game=game.id)
    return deal


def _require_undecided(deal: Deal) -> None:
    if deal.decided_at:
        raise Refusal("already_decided", f"The event prize of {deal} was won by {deal.result}.")


@command("deal.event_decided", urgent=True)
def decide_event(*, actor: Staff, deal_id: int, decision: EventDecision) -> DealAward:
    """Award the event prize, with any of the deal's jackpots that the winner has also won."""
    deal, session = get_deal(deal_id), get_session(decision.session_id)
    plan, game = deal.plan, deciding_game(deal)
    _require_undecided(deal)
    _require_opened(deal)
    evidence = Evidence(
        tickets_on_sale=0 if deal.withdrawn_on else deal.tickets_left,
        winning_ticket=decision.winning_ticket,
        balls=decision.balls,
        game=game.name if game else "",
        calls=game.record.calls if game else (),
    )
    if fault := plan.deciding.fault(evidence):
        raise Refusal("event_not_won", fault)
    pots = [pot for pot in pots_to_win(deal) if pot.code in decision.pots]
    if len(pots) < len(set(decision.pots)):
        raise BadInput.at("pots", f"That is not one of the jackpots of {plan.name}.")
    if not (pots or plan.event_prize_cents):
        # With no slip, there would be nothing for a manager to cancel.
        ask(f"No jackpot is ticked, so {deal} pays nothing more. That is final. Is it right?")
    won = [ticket_moves.win(pot, booking_for(session), f"Won on {deal}.") for pot in pots]
    from_pots = sum(move.paid_cents for move in won)
    cents, winners = plan.event_prize_cents + from_pots, decision.winners
    each = one_share(cents, winners, session.rules) if winners > 1 else cents
    award = _make_slips(
        deal,
        session,
        cents=cents,
        each_cents=each,
        winners=winners if cents else 0,
        with_a_pot=bool(won),
        for_event=True,
    )
    deal.decided_at, deal.result = clock.now(), plan.deciding.result(evidence)
    enter(deal, session, f"Event prize: {deal.result}", event_cents=each * winners - from_pots)
    for move in won:
        enter_pot_move(deal, session, "Jackpot won", move)
    bring_up_to_date(deal)
    note(result=deal.result, balls=list(decision.balls), pots=list(decision.pots))
    return award


@command("deal.slip_cancelled", urgent=True)
def cancel_slip(*, actor: Staff, number: int, reason: str) -> Deal:
    """Take back a slip that was made in error and is unpaid.

    An event's slips go together, with any jackpot, so that the event can be decided again.
    """
    slip = find(DealSlip.objects.all(), f"break-open slip {number}", prize__number=number)
    deal, prize = slip.deal, require_owed(number)
    standing = deal.slips.exclude(prize__status=Prize.Status.CANCELLED)
    together = standing.filter(for_event=True) if slip.for_event else [slip]
    prizes = [require_owed(each.prize.number) for each in together]
    cents, session = sum(each.amount_cents for each in prizes), prize.session
    Prize.objects.filter(id__in=[each.id for each in prizes]).update(
        status=Prize.Status.CANCELLED, cancelled_at=clock.now()
    )
    if slip.for_event:
        for won in standing_pot_moves(deal, PotMove.Kind.DEAL_WON):
            move = ticket_moves.take_back(won, booking_for(session), f"{deal} did not win it.")
            enter_pot_move(deal, session, "Jackpot taken back", move)
            cents -= won.paid_cents
        enter(deal, session, "Event prize cancelled", reason=reason, event_cents=-cents)
        deal.decided_at, deal.result = None, ""
        bring_up_to_date(deal)
    else:
        enter(deal, session, f"Slip {number} cancelled", reason=reason, slips_cents=-cents)
    note(serial=deal.serial, prize=[each.number for each in prizes])
    return deal
