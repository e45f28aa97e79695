from collections import Counter, defaultdict
from collections.abc import Sequence

from django.db.models import QuerySet

from games.rules.faces import Verdict, check_face
from hall.errors import find
from hall.house_rules import HouseRules
from verification.models import Claim, Closing, Prize, Purse
from verification.rules.shares import Winner, one_share, portions, shares_by_level
from verification.selectors.table import Table
from verification.shapes.claims import ClaimState, ClosingState, PotRuling, Share, Winnings


def get_claim(claim_id: int) -> Claim:
    return find(Claim.objects.select_related("part__game__session"), "such claim", id=claim_id)


def claim_state(table: Table, claim: Claim) -> ClaimState:
    state = ClaimState.model_validate(claim)
    state.pots = [
        PotRuling(pot=play.plan.code, name=play.plan.name, **vars(ruling))
        for play, ruling in table.rulings(claim).items()
    ]
    return state


def shares_of(purse: Purse, rules: HouseRules) -> tuple[dict[int, int], int]:
    """Each player's number of shares, and the cents in one."""
    winners = [Winner(claim.player, claim.card) for claim in purse.winners.all()]
    counts = portions(winners, rules, one_each=bool(purse.play and purse.play.plan.lucky))
    return counts, one_share(purse.amount_cents, counts.total(), rules)


def shares_due(purse: Purse, rules: HouseRules) -> dict[int, list[int]]:
    """The cents in each of a player's shares. Pay levels do not apply to a pot or a dispute."""
    counts, each = shares_of(purse, rules)
    if purse.kind not in (Purse.Kind.PRIZE, Purse.Kind.EARLY):
        return {player: [each] * count for player, count in counts.items()}
    winners = [
        Winner(claim.player, claim.card, claim.pay_level_bp, claim.minimum_payout_cents)
        for claim in purse.winners.all()
    ]
    return shares_by_level(purse.amount_cents, winners, Counter(counts), rules)


def with_shares(closings: QuerySet[Closing]) -> QuerySet[Closing]:
    return closings.select_related("part").prefetch_related("purses__winners", "purses__play")


def announced_shares(closing: Closing, rules: HouseRules) -> list[Share]:
    shares = []
    for purse in closing.purses.all():
        owed = shares_due(purse, rules).values()
        sizes = Counter(cents for due in owed for cents in due)
        goods = purse.kind == Purse.Kind.PRIZE and closing.part.prize_plan.kind == "merchandise"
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


def closing_states(closings: QuerySet[Closing], rules: HouseRules) -> list[ClosingState]:
    return [
        ClosingState(
            id=closing.id,
            part_id=closing.part_id,
            pattern=closing.part.pattern,
            at=closing.at,
            on_call=closing.on_call,
            undone=closing.undone_at is not None,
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
