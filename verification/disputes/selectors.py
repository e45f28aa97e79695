"""These selectors read disputes, and work out what an award could fairly be."""

from django.db.models import QuerySet

from core.errors import find
from core.money import WHOLE_BP, share_of
from games.models import Part
from games.prizes.bonuses import Bonus, best_of
from verification.claims.models import Closing
from verification.claims.selectors.claims import shares_of
from verification.disputes.models import Dispute
from verification.disputes.shapes import DisputeState
from verification.prizes.models.prizes import Purse
from verification.prizes.rules.shares import one_share
from verification.rulings.selectors.hindsight import calls_at_close


def get_closing(closing_id: int) -> Closing:
    closings = Closing.objects.select_related("part__game__session")
    return find(closings, "such closed part", id=closing_id)


def disputes() -> QuerySet[Dispute]:
    return Dispute.objects.select_related(
        "closing__part__game__session", "opened_by", "ruled_by", "claim"
    ).prefetch_related(
        "closing__purses__winners",
        "closing__purses__play",
        "closing__part__game__session__pot_plays",
        "closing__part__game__session__offers",
        "claim__prizes",
    )


def _missed_its_lucky_number(dispute: Dispute, purse: Purse) -> bool:
    """Tell whether the purse is a lucky-number pot that the disputed face would have missed.

    The pot's winners were complete on its lucky number, unless it had to go, so their calls show
    which call that was.
    """
    play = purse.play
    if not (play and play.plan.lucky):
        return False
    if play.must_go and dispute.closing.part.is_must_go_part_of(play.plan.code):
        return False
    lucky = {claim.completed_on for claim in purse.winners.all()}
    return dispute.face_number is not None and dispute.completed_on not in lucky


def fair_share(dispute: Dispute) -> int:
    """Return what one more winner would have had of all the sums that were divided."""
    closing = dispute.closing
    rules = closing.part.game.session.rules
    game = closing.part.game
    earns = game.bonuses and (closing.undone_at or not rules.bonus_needs_sole_winner)
    bonus = game.bonus_for(dispute.completed_on, calls_at_close(closing)) if earns else Bonus()

    def own_share(cents: int, shares: int) -> int:
        return bonus.on(one_share(share_of(cents, dispute.pay_level_bp), shares, rules))

    def share_in(purse: Purse) -> int:
        cents, shares = purse.amount_cents, sum(shares_of(purse, rules)[0].values()) + 1
        own = purse.kind in Purse.OWN and cents
        return own_share(cents, shares) if own else one_share(cents, shares, rules)

    if closing.undone_at:
        return own_share(_own_prize(closing), 1)
    return sum(
        share_in(purse)
        for purse in closing.purses.all()
        if purse.kind != Purse.Kind.DISPUTE and not _missed_its_lucky_number(dispute, purse)
    )


def _own_prize(closing: Closing) -> int:
    part = closing.part
    if closing.carry_on == Part.CarryOn.SECOND:
        return part.second_bingo_cents
    calls = calls_at_close(closing) if part.prize_plan.follows_balls else ()
    return part.prize_at(part.game, calls)


def most_at_stake(closing: Closing) -> int:
    """Return the most that one player could have won on the part."""
    part, game = closing.part, closing.part.game
    pots = [
        max(play.prize_cents, play.plan.early_cents or 0)
        for play in game.session.pot_plays.all()
        if play.plan.code in {part.pot, *game.lucky_pots} - set(part.skips_pots)
    ]
    levels = [each.pay_level_bp for each in game.session.offers.all() if each.code in game.products]
    own = best_of(game.bonus_plans).on(share_of(_own_prize(closing), max([WHOLE_BP, *levels])))
    linked = [each.whole_cents for each in closing.purses.all() if each.kind in Purse.LINKED]
    return one_share(own + sum(pots) + sum(linked), 1, game.session.rules)


def dispute_state(dispute: Dispute) -> DisputeState:
    closing = dispute.closing
    game = closing.part.game
    return DisputeState.model_validate(
        {
            "id": dispute.id,
            "closing_id": dispute.closing_id,
            "at": dispute.at,
            "account": dispute.account,
            "face_number": dispute.face_number,
            "more_faces": [each["face_number"] for each in dispute.more_faces],
            "completed_on": dispute.completed_on,
            "ruled_at": dispute.ruled_at,
            "ruling": dispute.ruling,
            "award_cents": dispute.award_cents,
            "session_id": game.session_id,
            "session": str(game.session),
            "game": game.name,
            "pattern": closing.part.pattern,
            "closed_on": closing.on_call,
            "opened_by": dispute.opened_by.name,
            "ruled_by": dispute.ruled_by.name if dispute.ruled_by else None,
            "fair_share_cents": fair_share(dispute),
            "most_cents": most_at_stake(closing),
            "slips": [prize.number for prize in dispute.claim.prizes.all()]
            if dispute.claim
            else [],
        }
    )
