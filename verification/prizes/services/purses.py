"""These services divide a purse into prize slips, at the close or again later."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from core import clock
from games.models import Part
from ledger import accounts
from ledger.services import Move, post
from progressives.models import PotMove, PotPlay
from sessions.selectors.sessions import booking_for
from verification.claims.models import Claim, Closing
from verification.claims.selectors.claims import shares_due, shares_of
from verification.prizes.models.prizes import Hold, Prize, PrizeLine, Purse
from verification.prizes.rules.shares import holds_on
from verification.prizes.selectors.prizes import next_prize_number
from verification.prizes.services.payouts import credit_winnings


def owe(closing: Closing, kind: str, charges: dict[str, int]) -> None:
    """Charge accounts with what the hall now owes on this close."""
    post(
        kind=kind,
        ref=f"closing:{closing.id}",
        booking=booking_for(closing.part.game.session),
        moves=[
            Move(debit=account, credit=accounts.PRIZES_OWED, cents=cents)
            for account, cents in charges.items()
        ],
    )


def award_prize(
    closing: Closing,
    name: str,
    cents: int,
    winners: Sequence[Claim],
    kind: Purse.Kind = Purse.Kind.PRIZE,
) -> Purse:
    disputed = kind == Purse.Kind.DISPUTE
    account = accounts.ERRORS if disputed else accounts.prizes(closing.part.game.code)
    owe(closing, "dispute" if disputed else "prize", {account: cents})
    purse = Purse.objects.create(closing=closing, kind=kind, name=name, amount_cents=cents)
    return divide(purse, winners)


def award_pot(closing: Closing, play: PotPlay, won: PotMove, winners: Sequence[Claim]) -> Purse:
    closing.pot_moves.add(won)
    purse = Purse.objects.create(
        closing=closing,
        kind=Purse.Kind.POT,
        name=play.plan.name,
        play=play,
        amount_cents=won.paid_cents,
    )
    return divide(purse, winners)


def divide(purse: Purse, winners: Sequence[Claim]) -> Purse:
    """Bring each player's lines to their share. Nothing already paid is taken back."""
    purse.winners.set(winners)
    part, game = purse.closing.part, purse.closing.part.game
    if winners and purse.kind == Purse.Kind.PRIZE and part.prize_plan.follows_balls:
        part.won_cents = purse.amount_cents
        part.save(update_fields=["won_cents"])
    counts, each = shares_of(purse, game.session.rules)
    due = {player: sum(cents) for player, cents in shares_due(purse, game.session.rules).items()}
    in_equal_shares = sum(counts.values()) * each
    given: Counter[int] = Counter()
    unpaid: Counter[int] = Counter()
    for line in purse.lines.exclude(prize__status=Prize.Status.CANCELLED).select_related("prize"):
        assert line.prize.player_id
        given[line.prize.player_id] += line.amount_cents
        if line.prize.status == Prize.Status.OWED:
            unpaid[line.prize.player_id] += line.amount_cents
    for player in {**given, **due}:
        difference = max(due.get(player, 0) - given[player], -unpaid[player])
        if difference or player not in given:
            _add_line(purse, player, difference)
            given[player] += difference
    rounding = in_equal_shares - purse.amount_cents
    levels = sum(due.values()) - in_equal_shares
    overpaid = given.total() - sum(due.values())
    # Only the change is booked, because the purse may have been divided before.
    extra = {
        accounts.SHARE_ROUNDING: rounding - purse.rounding_cents,
        accounts.prizes(game.code): levels - purse.levels_cents,
        accounts.ERRORS: overpaid - purse.overpaid_cents,
    }
    owe(purse.closing, "prize", extra)
    purse.rounding_cents, purse.overpaid_cents, purse.levels_cents = rounding, overpaid, levels
    purse.save()
    return purse


def _add_line(purse: Purse, player: int, cents: int) -> None:
    closing = purse.closing
    prize = closing.prizes.filter(player=player, status=Prize.Status.OWED).first()
    if prize is None:
        prize = Prize(
            number=next_prize_number(),
            session_id=closing.part.game.session_id,
            closing=closing,
            player_id=player,
            at=clock.now(),
        )
    prize.amount_cents += cents
    prize.save()
    PrizeLine.objects.create(prize=prize, purse=purse, amount_cents=cents, at=clock.now())


def place_holds(part: Part) -> None:
    """Hold the part's unpaid prizes where the rules require, and credit the rest to devices.

    A hold depends on all that one player has won on the part, over all of its closes.
    """
    session = part.game.session
    prizes = Prize.objects.filter(closing__part=part, closing__undone_at=None)
    prizes = prizes.exclude(status=Prize.Status.CANCELLED).select_related("closing")
    by_player = defaultdict(list)
    for prize in prizes.prefetch_related("lines__purse__winners", "lines__purse__play"):
        assert prize.player_id
        by_player[prize.player_id].append(prize)
    holds = []
    for player, theirs in by_player.items():
        purses = {line.purse for prize in theirs for line in prize.lines.all()}
        shared = [each for each in purses if player in {c.player for c in each.winners.all()}]
        # An award in a dispute is a share of the part's prize, and is held as the others were.
        if any(purse.kind == Purse.Kind.DISPUTE for purse in shared):
            shared += Purse.objects.filter(closing__in={purse.closing_id for purse in shared})
        for prize in theirs:
            on_slip = [line.purse for line in prize.lines.all() if line.purse in shared]
            kinds = holds_on(
                session.jurisdiction,
                session.rules,
                total_cents=sum(each.amount_cents for each in theirs),
                largest_purse_cents=max((each.whole_cents for each in shared), default=0),
                shares_a_pot=any(purse.is_pot for purse in on_slip),
                ticket_unsigned=any(_ticket_unsigned(purse, player) for purse in on_slip),
            )
            if prize.closing and prize.closing.doubt:
                kinds.append(Hold.Kind.RULING)
            if prize.status == Prize.Status.OWED:
                holds += [Hold(prize=prize, kind=kind) for kind in kinds]
    if part.game.link:
        # A close that was set aside keeps the link's purses until the link has ruled too.
        waiting = Prize.objects.filter(
            closing__part=part, closing__waits_for_link=True, status=Prize.Status.OWED
        )
        holds += [Hold(prize=prize, kind=Hold.Kind.LINK) for prize in waiting]
    # A prize has one hold of each kind, so a hold that was released is not placed again.
    Hold.objects.bulk_create(holds, ignore_conflicts=True)
    credit_winnings(part)


def _ticket_unsigned(purse: Purse, player: int) -> bool:
    needs_ticket = purse.play and purse.play.plan.ticket
    theirs = [claim for claim in purse.closing.claims.all() if claim.player == player]
    return bool(needs_ticket) and not any(claim.ticket_signed for claim in theirs)
