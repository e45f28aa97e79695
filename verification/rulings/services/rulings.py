"""This module books the difference between a game's standing results and its new ruling."""

from collections import Counter

from core import clock
from games.models import Part
from hall.staff.models import Staff
from ledger import accounts
from verification.claims.models import Closing, Rejudgement
from verification.prizes.models.prizes import Hold, Purse
from verification.prizes.rules.awards import Award
from verification.prizes.services.purses import owe, place_holds
from verification.prizes.services.redividing import Winners, settle_slips
from verification.rulings.selectors.ruling_words import describe_ruling
from verification.rulings.selectors.rulings import NewRuling, award_key, standing_purses
from verification.rulings.services.doubts import record_verdicts
from verification.rulings.services.ruling_pots import Funded, move_pots


def book_ruling(*, actor: Staff, ruling: NewRuling, reason: str) -> None:
    """Move the money for a new ruling. Whoever calls this moves play to `ruling.new_stages`."""
    described = describe_ruling(ruling)
    Rejudgement.objects.bulk_create(
        Rejudgement(closing_id=each.closing_id, at=clock.now(), actor=actor, outcome=each.why)
        for each in described.closes
    )
    parts = list(dict.fromkeys(each.closing.part for each in ruling.differences))
    for part in parts:
        for closing in ruling.closings_of(part):
            _restate(ruling, closing, reason)
    funded = move_pots(ruling, parts, reason)
    for part in parts:
        winners = _fill_purses(ruling, part, funded)
        linked = Purse.objects.filter(closing__part=part, kind__in=Purse.LINKED)
        winners |= {purse: list(purse.winners.all()) for purse in linked}
        settle_slips(ruling.closings_of(part), winners, ruling.in_play.session.rules)
    in_doubt = [each.closing for each in ruling.differences]
    # Holds that the old amounts called for go with them. Any still due are placed again.
    open_holds = Hold.objects.filter(prize__closing__in=in_doubt, released_at=None)
    open_holds.exclude(kind=Hold.Kind.REVIEW).delete()
    for part in parts:
        place_holds(part)


def _restate(ruling: NewRuling, closing: Closing, reason: str) -> None:
    record_verdicts(ruling, closing)
    if ruling.judgement.stands(closing.id):
        closing.undone_at, closing.undo_reason = None, ""
    elif closing.undone_at is None:
        closing.undone_at, closing.undo_reason = clock.now(), reason
    closing.doubt, closing.waits_for_link = "", bool(ruling.in_play.game.link)
    closing.save()


def _charges(purse: Purse) -> Counter[str]:
    """Return what each account is charged for a purse. A pot's own move books what it pays."""
    prizes = accounts.prizes(purse.closing.part.game.code)
    if purse.at_halls_cost:
        short = purse.amount_cents - purse.in_place_of_cents
        return Counter({accounts.ERRORS: short, prizes: purse.in_place_of_cents})
    if purse.kind == Purse.Kind.POT:
        return Counter()
    disputed = purse.kind == Purse.Kind.DISPUTE
    return Counter({accounts.ERRORS if disputed else prizes: purse.amount_cents})


def _fill_purses(ruling: NewRuling, part: Part, funded: Funded) -> Winners:
    """Give each of the part's purses its true amount, and return who divides each."""
    closings, awards = ruling.closings_of(part), ruling.judgement.awards
    purses = [purse for closing in closings for purse in closing.purses.all()]
    purses = [purse for purse in purses if purse.kind not in Purse.LINKED]
    before = {purse: _charges(purse) for purse in purses}
    # A jackpot that the hall pays costs it only what is short of the consolation it replaces.
    consolation = sum(each[accounts.prizes(part.game.code)] for each in before.values())
    consolation -= sum(
        award.cents for each in closings for award in awards[each.id] if award.kind in Purse.OWN
    )
    winners: Winners = {purse: [] for purse in purses}
    for purse in purses:
        purse.amount_cents = purse.in_place_of_cents = 0
    for closing in closings:
        standing = standing_purses(closing)
        for award in awards[closing.id]:
            purse = standing.get(award_key(award)) or _new_purse(ruling, closing, award)
            purse.name, purse.amount_cents = award.name, award.cents
            purse.at_halls_cost = bool(award.pot) and (closing.id, award.pot) not in funded
            if purse.at_halls_cost and award.pot == part.pot:
                purse.in_place_of_cents = min(max(consolation, 0), award.cents)
            winners[purse] = ruling.winners_of(award)
    for purse in winners:
        charges = _charges(purse)
        charges.subtract(before.get(purse, {}))
        owe(purse.closing, "ruling", charges)
    return winners


def _new_purse(ruling: NewRuling, closing: Closing, award: Award) -> Purse:
    play = ruling.in_play.plays[award.pot] if award.pot else None
    return Purse.objects.create(closing=closing, kind=award.kind, play=play, amount_cents=0)
