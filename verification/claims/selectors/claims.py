"""These selectors read claims and closes, and work out each winner's share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import QuerySet

from core.errors import find
from games.rules.faces import Verdict, check_face
from games.rules.patterns import squares
from games.rules.record import label
from hall.house_rules import HouseRules
from verification.claims.models import Claim, Closing
from verification.claims.selectors.game_in_play import GameInPlay
from verification.claims.shapes import ClaimState, ClosingState, PotRuling, Share, Winnings
from verification.prizes.models.prizes import Prize, Purse
from verification.prizes.rules.shares import Winner, one_share, portions, shares_by_level

MISSING_NAMED = 5
BAD_CARD = "A manager has found this card to be bad."
BY_DISPUTE = "Awarded in a dispute."


def get_claim(claim_id: int) -> Claim:
    return find(Claim.objects.select_related("part__game__session"), "such claim", id=claim_id)


def claim_state(in_play: GameInPlay, claim: Claim) -> ClaimState:
    state = ClaimState.model_validate(claim)
    state.pots = [
        PotRuling(
            pot=play.plan.code, name=play.plan.name, outcome=ruling.outcome, reason=ruling.reason
        )
        for play, ruling in in_play.rulings(claim).items()
    ]
    return state


def shares_of(purse: Purse, rules: HouseRules) -> tuple[dict[int, int], int]:
    """Return each player's number of shares, and the cents in one share."""
    winners = [Winner(claim.player, claim.card) for claim in purse.winners.all()]
    counts = portions(winners, rules, one_each=bool(purse.play and purse.play.plan.lucky))
    return counts, one_share(purse.amount_cents, counts.total(), rules)


def shares_due(purse: Purse, rules: HouseRules) -> dict[int, list[int]]:
    lucky = bool(purse.play and purse.play.plan.lucky)
    return shares_for(purse.kind, purse.amount_cents, purse.winners.all(), rules, one_each=lucky)


def shares_for(
    kind: str, cents: int, claims: Iterable[Claim], rules: HouseRules, *, one_each: bool
) -> dict[int, list[int]]:
    """Return the cents in each player's shares. Pay levels do not apply to a pot or a dispute."""
    winners = [
        Winner(claim.player, claim.card, claim.pay_level_bp, claim.minimum_payout_cents)
        for claim in claims
    ]
    counts = portions(winners, rules, one_each=one_each)
    if kind in Purse.OWN:
        return shares_by_level(cents, winners, counts, rules)
    each = one_share(cents, counts.total(), rules)
    return {player: [each] * count for player, count in counts.items()}


def with_shares(closings: QuerySet[Closing]) -> QuerySet[Closing]:
    return closings.select_related("part").prefetch_related("purses__winners", "purses__play")


def announced_shares(closing: Closing, rules: HouseRules) -> list[Share]:
    """Return what the caller announces: for each purse, how many winners get how much."""
    shares = []
    for purse in closing.purses.all():
        owed = shares_due(purse, rules).values()
        sizes = Counter(cents for due in owed for cents in due)
        goods = purse.kind == Purse.Kind.PRIZE and closing.part.prize_plan.is_goods
        whole = len(owed) == 1 and sum(sizes.elements()) >= purse.amount_cents
        for each, winners in sorted(sizes.items(), reverse=True):
            shares.append(
                Share(
                    name=purse.name,
                    pot=purse.play.plan.code if purse.play else None,
                    prize_cents=purse.amount_cents,
                    winners=winners,
                    each_cents=each,
                    goods=goods and whole,
                )
            )
    return shares


def announcement_of(closing: Closing) -> dict[str, Any]:
    """Return a close's call and sums, in the form that `Closing.as_announced` keeps."""
    sums = [
        {"name": p.name, "cents": p.amount_cents, "claims": [each.id for each in p.winners.all()]}
        for p in closing.purses.all()
        if p.kind != Purse.Kind.DISPUTE
    ]
    return {"on_call": closing.on_call, "sums": sums}


def closing_states(closings: QuerySet[Closing], rules: HouseRules) -> list[ClosingState]:
    return [
        ClosingState(
            id=closing.id,
            part_id=closing.part_id,
            pattern=closing.part.pattern,
            at=closing.at,
            on_call=closing.on_call,
            undone=closing.undone_at is not None,
            doubt=closing.doubt,
            shares=announced_shares(closing, rules),
            winnings=_winnings(closing),
            claims=[ClaimState.model_validate(claim) for claim in closing.claims.all()],
        )
        for closing in with_shares(closings).prefetch_related("claims", "prizes")
    ]


def closing_state(closing: Closing) -> ClosingState:
    rules = closing.part.game.session.rules
    return closing_states(Closing.objects.filter(id=closing.id), rules)[0]


def _winnings(closing: Closing) -> list[Winnings]:
    by_player = defaultdict(list)
    for prize in closing.prizes.all():
        if prize.player_id and prize.status != Prize.Status.CANCELLED:
            by_player[prize.player_id].append(prize)
    return [
        Winnings(
            player=player,
            slips=[prize.number for prize in prizes],
            amount_cents=sum(prize.amount_cents for prize in prizes),
        )
        for player, prizes in by_player.items()
    ]


def verdict_on(claim: Claim, calls: Sequence[int]) -> Verdict:
    return check_face(tuple(map(tuple, claim.squares)), claim.part.ways, calls)


def what_it_lacks(claim: Claim, missing: int) -> str:
    lacking = ["/".join(map(label, claim.squares[square])) for square in squares(missing)]
    if len(lacking) > MISSING_NAMED:
        return f"It needs {len(lacking)} more numbers."
    return f"It still needs {', '.join(lacking)}."


def found_bad(claim: Claim, bad_cards: Iterable[Claim]) -> bool:
    """Tell whether a manager has found this claim's card to be bad.

    A second copy of a face is another card, so a finding against the first does not apply to it.
    """
    return any(
        bad.id == claim.id or (bad.same_face(claim) and bad.second_copy == claim.second_copy)
        for bad in bad_cards
    )
