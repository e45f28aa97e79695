"""This module lowers the prizes and pots that late sales raised, when those sales are voided.

A prize never falls below what was announced as its game started. What is not due comes off an
unpaid slip, and is the hall's loss if it has been paid.
"""

from collections.abc import Mapping, Sequence

from core import clock
from core.audit.models import AuditEntry
from core.money import dollars
from core.questions import ask
from games.models import Game, Part
from games.plans import sales_of
from ledger.selectors import balances, of_kind, sales_before_refunds
from progressives.models import PotPlay
from progressives.rules.consolation import jackpot_and_consolation
from progressives.selectors.stakes import plays_of
from progressives.services import pot_voids
from sessions.models import BingoSession
from verification.prizes.models.prizes import Hold, Prize, Purse
from verification.prizes.services.late_sales import (
    change_winnings,
    join_closes,
    purses_won,
    reprice_second_bingo,
)
from verification.prizes.services.purses import place_holds


def lower_to_true_sales(*, session: BingoSession, voided: Mapping[str, int]) -> None:
    """Take back what voided sales added.

    Call this inside the command that voids them. `voided` is cents by product code.
    """
    plays = {
        code: play
        for code, play in plays_of(session).items()
        if play.status != PotPlay.Status.ESTIMATE
    }
    locked = Part.objects.filter(game__session=session).exclude(prize_cents=None)
    parts = list(locked.select_related("game"))
    too_high = []

    def sales_that_count(
        what: str, products: Sequence[str], counted: int, locked_entry: int
    ) -> int:
        """Return the sales that a prize now rests on. A refund since the lock lowers nothing."""
        at_lock = balances(session_id=session.id, entry_number__lte=locked_entry)
        announced = sales_of(products, of_kind(at_lock, "sales"))
        sold = sales_of(products, sales_before_refunds(session.id, entry_number__gt=locked_entry))
        if announced > sold:
            too_high.append(_announced_on(what, announced, sold))
        return min(counted, max(announced, sold))

    pot_sales = {code: play.sales_cents for code, play in plays.items()}
    for code, play in plays.items():
        fed = play.plan.growing.follows_sales and voided.keys() & play.plan.products
        if play.locked_entry and fed:
            what, products = f"The {play.plan.name} pot", play.plan.products
            pot_sales[code] = sales_that_count(what, products, play.sales_cents, play.locked_entry)
    part_sales = {part.id: part.sales_cents for part in parts}
    for part in parts:
        game = part.game
        affected = part.follows_sales and sales_of(game.products, voided)
        if affected and (entry := _entry_that_locked(game)):
            what = f"The prize for {game.name}"
            part_sales[part.id] = sales_that_count(what, game.products, part.sales_cents, entry)
    if too_high:
        ask(
            "What was announced to the players stays, at the hall's cost. "
            "A manager can lower a pot that was not won by adjusting it on its control sheet.",
            lines=list(dict.fromkeys(too_high)),
            yes="Go on",
        )
    _lower(parts, part_sales, plays, pot_sales)


def _entry_that_locked(game: Game) -> int | None:
    """Return the number of the audit entry in which the game's prizes were announced."""
    assert game.started_at, "Only a game that has started has locked prizes."
    starts = AuditEntry.objects.filter(session_id=game.session_id, at=game.started_at)
    entry = starts.filter(facts__game=game.id, facts__has_key="prizes_cents").first()
    return entry.number if entry else None


def _announced_on(what: str, announced: int, sold: int) -> str:
    return f"{what} was announced on {dollars(announced)} of sales, not {dollars(sold)}."


def _lower(
    parts: list[Part],
    part_sales: Mapping[int, int],
    plays: Mapping[str, PotPlay],
    pot_sales: Mapping[str, int],
) -> None:
    """Lower the prizes and jackpots to fit the true sales.

    A jackpot and its consolation may each depend on the other, so both are worked out again.
    """
    jackpots = {
        code: pot_voids.stake_on(play, pot_sales[code]).prize_cents
        for code, play in plays.items()
        if pot_sales[code] < play.sales_cents
    }
    for part in parts:
        if part_sales[part.id] == part.sales_cents and part.pot not in jackpots:
            continue
        play, prize = plays.get(part.pot), part.prize_cents or 0
        if part.prize_plan.follows_sales:
            prize = part.prize_plan.worth(sales_cents=part_sales[part.id], attendance=0)
        if play:
            jackpots[part.pot], prize = jackpot_and_consolation(
                play.plan,
                play.session.rules,
                jackpot_cents=pot_voids.stake_on(play, pot_sales[part.pot]).prize_cents,
                consolation_cents=prize,
            )
        _lower_prize(part, part_sales[part.id], prize, play)
        if reprice_second_bingo(part):
            _tidy_slips(part)
    for code, jackpot in jackpots.items():
        play = plays[code]
        prize = min(jackpot, play.prize_cents)
        join_closes(
            play, pot_voids.lower_stake(play, sales_cents=pot_sales[code], prize_cents=prize)
        )
        for purse in Purse.objects.filter(play=play, closing__undone_at=None):
            _tidy_slips(purse.closing.part)


def _lower_prize(part: Part, sales_cents: int, prize_cents: int, play: PotPlay | None) -> None:
    was = part.prize_cents or 0
    part.sales_cents, part.prize_cents = sales_cents, min(prize_cents, was)
    part.save()
    less = was - part.prize_cents
    if not less:
        return
    if change_winnings(part, Purse.Kind.PRIZE, -less):
        _tidy_slips(part)
    elif play and play.plan.after.seeds_next_pot:
        for jackpot in purses_won(part).filter(play=play):
            jackpot.closing.pot_moves.add(*pot_voids.lower_unplayed(play, less))


def _tidy_slips(part: Part) -> None:
    """Cancel the slips that have come to nothing, and drop holds that only the excess needed."""
    unpaid = Prize.objects.filter(closing__part=part, status=Prize.Status.OWED)
    Hold.objects.filter(prize__in=unpaid, kind__in=Hold.BY_AMOUNT, released_at=None).delete()
    emptied = unpaid.filter(amount_cents=0, lines__amount_cents__lt=0)
    emptied.update(status=Prize.Status.CANCELLED, cancelled_at=clock.now())
    place_holds(part)
