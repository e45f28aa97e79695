"""These services give side prizes their slips, and keep them true to the record."""

from core import clock, commands
from core.money import dollars
from ledger import accounts
from ledger.services import Move, post
from sales.accounts.services.balances import refresh_devices
from sales.till.models.sales import Sale
from sessions.models import BingoSession
from sessions.selectors.sessions import booking_for
from sessions.services.incidents import log_incident
from verification.prizes.models.prizes import Hold, Prize
from verification.prizes.rules.shares import holds_on
from verification.prizes.services.payouts import credit_prize
from verification.prizes.services.side_prizes import award_side_prize
from verification.side_prizes.models import SideAward
from verification.side_prizes.selectors import Earned, SidePrizes, why_forfeited

Status = SideAward.Status
OWED, PAID = Prize.Status.OWED, Prize.Status.PAID


def settle_side_prizes(session: BingoSession) -> None:
    """Bring the session's side prizes into line with its record.

    Call this inside any command that may have changed who is due one, once its games are saved.
    """
    side = SidePrizes(session)
    if not side.games:
        return
    for game in side.kings_games:
        if game.kings_ball != (ball := side.kings_balls.get(game)):
            game.kings_ball = ball
            game.save(update_fields=["kings_ball"])
    ungiven = {each.key: each for each in side.earned}
    for award in side.awards:
        if award.status == Status.TAKEN_BACK:
            continue
        # A winner who has been paid stays the winner, whatever becomes of the receipt.
        if not award.slips_that_are(PAID) and (why := why_forfeited(award)):
            take_back(award, why)
        elif earned := ungiven.pop(award.key, None):
            if award.status == Status.LAPSED:
                _restore(award)
            _hold_or_credit(award, earned)
        elif award.status == Status.STANDING and not award.sale:  # A draw outlasts a reopening.
            _lapse(award)
    for earned in ungiven.values():
        if not earned.plan.needs:
            give(earned, cents=earned.plan.amounts[0])


def give(
    earned: Earned,
    *,
    cents: int,
    players: int = 1,
    witness: str = "",
    sale: Sale | None = None,
    entries: int | None = None,
) -> SideAward:
    award = SideAward.objects.create(
        game=earned.game,
        kind=earned.plan.kind,
        key=earned.key,
        at=clock.now(),
        actor=commands.current().actor,
        amount_cents=cents,
        players=players,
        winner_id=earned.due.player,
        sale=sale,
        entries=entries,
        witness=witness,
    )
    _make_slips(award, players)
    _hold_or_credit(award, earned)
    return award


def _post(award: SideAward, slip: Prize, kind: str, *, debit: str, credit: str) -> None:
    post(
        kind=kind,
        ref=f"prize:{slip.number}",
        booking=booking_for(award.game.session),
        moves=[Move(debit=debit, credit=credit, cents=slip.amount_cents)],
    )


def _make_slips(award: SideAward, how_many: int) -> None:
    what = award.title
    if award.sale:
        what += f", receipt {award.receipt}"
    elif award.winner and award.winner.face_number is not None:
        face = f"face {award.winner.face_number}"
        what += f", {face}" if award.plan.goes_to_the_winner else f", beside {face}"
    for _ in range(how_many):
        slip = award_side_prize(
            award.game.session, game=award.game.name, what=what, cents=award.amount_cents, holds=()
        )
        if account_id := award.account_id:
            slip.account_id = account_id
            slip.save(update_fields=["account"])
            refresh_devices(account_id)
        award.slips.add(slip)
        _post(award, slip, "prize", debit=accounts.prizes(award.kind), credit=accounts.PRIZES_OWED)


def _hold_or_credit(award: SideAward, earned: Earned) -> None:
    """Place the holds that its unpaid slips need, and credit a device's winner if there are none.

    That waits for the end of the game, so that a miscalled ball can still cancel the slip.
    """
    session, win = award.game.session, earned.due.win
    unpaid = award.slips_that_are(OWED)
    beside: list[Prize] = []
    if win and unpaid and earned.plan.adds_to_the_win:
        theirs = Prize.objects.filter(closing__part=win.part_id, player=earned.due.player)
        beside = list(theirs.filter(closing__undone_at=None, status__in=(OWED, PAID)))
    kinds = holds_on(
        session.jurisdiction,
        session.rules,
        total_cents=award.amount_cents + sum(slip.amount_cents for slip in beside),
        largest_purse_cents=award.amount_cents,
        shares_a_pot=False,
        ticket_unsigned=False,
    )
    held = [slip for slip in (*unpaid, *beside) if slip.status == OWED]
    holds = [Hold(prize=slip, kind=kind) for slip in held for kind in kinds]
    if earned.in_doubt:
        holds += [Hold(prize=slip, kind=Hold.Kind.RULING) for slip in unpaid]
    elif unpaid:
        Hold.objects.filter(prize__in=unpaid, kind=Hold.Kind.RULING).delete()
    Hold.objects.bulk_create(holds, ignore_conflicts=True)
    for slip in unpaid:
        if slip.account_id and earned.game.ended_at:
            credit_prize(slip, slip.account_id)


def _cancel_unpaid(award: SideAward) -> list[str]:
    """Cancel its unpaid slips, and return a sentence for each."""
    unpaid = award.slips_that_are(OWED)
    for slip in unpaid:
        slip.status, slip.cancelled_at = Prize.Status.CANCELLED, clock.now()
        slip.save(update_fields=["status", "cancelled_at"])
        _post(award, slip, "ruling", debit=accounts.PRIZES_OWED, credit=accounts.prizes(award.kind))
        if slip.account_id:
            refresh_devices(slip.account_id)
    Hold.objects.filter(prize__in=unpaid, released_at=None).delete()
    return [f"Slip {slip.number} is cancelled." for slip in unpaid]


def _change_status(award: SideAward, status: str, news: str, effects: list[str]) -> None:
    award.status = status
    award.save(update_fields=["status", "reason"])
    log_incident(
        actor=commands.current().actor,
        session_id=award.game.session_id,
        kind="side_prize",
        text=" ".join([f"{award.game.name}: {award.title} {news}", *effects]),
    )


def take_back(award: SideAward, reason: str) -> None:
    """Cancel an award of which nothing has been paid. Its prize is then due again."""
    award.reason = reason
    effects = _cancel_unpaid(award)
    _change_status(award, Status.TAKEN_BACK, f"was taken back: {reason}", effects)


def _lapse(award: SideAward) -> None:
    """Cancel what is unpaid. Nothing is taken from a player, so what was paid is an error."""
    effects = _cancel_unpaid(award)
    for slip in award.slips_that_are(PAID):
        _post(award, slip, "ruling", debit=accounts.ERRORS, credit=accounts.prizes(award.kind))
        effects.append(
            f"Slip {slip.number} was paid, so the hall bears {dollars(slip.amount_cents)}."
        )
    _change_status(award, Status.LAPSED, "was not due after all.", effects)


def _restore(award: SideAward) -> None:
    paid = award.slips_that_are(PAID)
    for slip in paid:
        _post(award, slip, "ruling", debit=accounts.prizes(award.kind), credit=accounts.ERRORS)
    _make_slips(award, award.players - len(paid))
    effects = [f"Slip {slip.number} is owed." for slip in award.slips_that_are(OWED)]
    _change_status(award, Status.STANDING, "is due after all.", effects)
