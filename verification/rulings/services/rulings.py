"""This module books the difference between a game's standing results and its new ruling."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from core import clock
from games.models import Part
from hall.staff.models import Staff
from ledger import accounts
from verification.claims.models import Claim, Closing, Rejudgement
from verification.claims.selectors.claims import shares_for
from verification.prizes.models.prizes import Hold, Prize, PrizeLine, Purse
from verification.prizes.rules.awards import Award
from verification.prizes.services.purses import divide, owe, place_holds
from verification.rulings.selectors.ruling_words import describe_ruling
from verification.rulings.selectors.rulings import NewRuling, award_key, standing_purses
from verification.rulings.services.doubts import record_verdicts
from verification.rulings.services.ruling_pots import Funded, move_pots

Winners = dict[Purse, list[Claim]]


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
        _settle_slips(ruling, part, winners)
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
    closing.doubt = ""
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


def _settle_slips(ruling: NewRuling, part: Part, winners: Winners) -> None:
    """Count what each player has been paid towards what they are due, and owe them the rest."""
    short: dict[int, Counter[Purse]] = defaultdict(Counter)
    for purse, claims in winners.items():
        lucky = bool(purse.play and purse.play.plan.lucky)
        rules = ruling.in_play.session.rules
        shares = shares_for(purse.kind, purse.amount_cents, claims, rules, one_each=lucky)
        for player, each in shares.items():
            short[player][purse] = sum(each)
    slips = Prize.objects.filter(closing__in=ruling.closings_of(part))
    for player in {slip.player_id for slip in slips if slip.player_id}:
        theirs = slips.filter(player=player)
        _count_payments(list(theirs.filter(status=Prize.Status.PAID)), short[player])
        for slip in theirs.filter(status=Prize.Status.OWED):
            here = [c for purse, c in short[player].items() if purse.closing_id == slip.closing_id]
            if not here or (slip.amount_cents and max(here) <= 0):
                slip.status, slip.cancelled_at = Prize.Status.CANCELLED, clock.now()
                slip.save(update_fields=["status", "cancelled_at"])
    for purse, claims in winners.items():
        divide(purse, claims)


def _count_payments(paid: Sequence[Prize], short: Counter[Purse]) -> None:
    """Take one player's paid slips off `short`.

    What was paid from a purse that they no longer win moves to one that they do, by a pair of
    lines that leave the slip's total as it was.
    """
    shares: Mapping[Prize, Counter[Purse]] = {slip: Counter() for slip in paid}
    for line in PrizeLine.objects.filter(prize__in=paid).select_related("prize", "purse"):
        shares[line.prize][line.purse] += line.amount_cents
        short[line.purse] -= line.amount_cents
    for slip, by_purse in shares.items():
        for source, cents in by_purse.items():
            for target in short:
                moved = min(cents, -short[source], short[target])
                if moved > 0:
                    for purse, change in ((source, -moved), (target, moved)):
                        slip.lines.create(purse=purse, amount_cents=change, at=clock.now())
                    cents -= moved
                    short[source] += moved
                    short[target] -= moved
