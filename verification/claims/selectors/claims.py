"""These selectors read claims and closes, and work out each winner's share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet

from core.errors import find
from games.models import Part
from games.rules.faces import Verdict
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
    if claim.status == Claim.Status.VALID and claim.closing_id is None:
        state.bonus_words = _bonus_words(in_play, claim)
    return state


def _bonus_words(in_play: GameInPlay, claim: Claim) -> str:
    """Say what an open claim has earned by completing on a bonus ball, if it has."""
    calls, part = in_play.calls, claim.part
    bonus = in_play.game.bonus_for(claim.completed_on, calls)
    if not (bonus and claim.completed_on) or part.carry_on == Part.CarryOn.POT:
        return ""
    pot = in_play.count_pot(part)
    if pot and not pot.plan.after.pays_both and in_play.rulings(claim)[pot].outcome == "wins":
        return ""
    alone = ", for a sole winner" if in_play.session.rules.bonus_needs_sole_winner else ""
    return f"{label(calls[claim.completed_on - 1])} is a bonus ball: {bonus.words}{alone}."


def shares_of(purse: Purse, rules: HouseRules) -> tuple[dict[int, int], int]:
    """Return each player's number of shares, and the cents in one share."""
    winners = [Winner(claim.player, claim.card) for claim in purse.winners.all()]
    lucky = bool(purse.play and purse.play.plan.lucky)
    counts = portions(winners, rules, one_each=lucky, linked=purse.kind in Purse.LINKED)
    return counts, one_share(purse.amount_cents, counts.total(), rules)


def shares_due(purse: Purse, rules: HouseRules) -> dict[int, list[int]]:
    lucky = bool(purse.play and purse.play.plan.lucky)
    return shares_for(purse.kind, purse.amount_cents, purse.winners.all(), rules, one_each=lucky)


def shares_for(
    kind: str, cents: int, claims: Iterable[Claim], rules: HouseRules, *, one_each: bool
) -> dict[int, list[int]]:
    """Return the cents in each player's shares. A pot or a dispute has no levels or bonus."""
    winners = [
        Winner(
            claim.player, claim.card, claim.pay_level_bp, claim.minimum_payout_cents, claim.bonus
        )
        for claim in claims
    ]
    counts = portions(winners, rules, one_each=one_each, linked=kind in Purse.LINKED)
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
    """Judge a claim. The masks are its first face's, and it is complete on the last of them."""
    verdicts = [claim.part.check_face(face.squares, calls) for face in claim.faces]
    complete = [each.completed_on for each in verdicts if each.completed_on is not None]
    enough = len(complete) >= claim.part.faces
    return replace(verdicts[0], completed_on=max(complete) if enough else None)


def mark_faces(claim: Claim, calls: Sequence[int]) -> None:
    """Put on each face of the claim how it stands after these calls. This does not save it."""
    faces = claim.faces
    for face in faces:
        verdict = claim.part.check_face(face.squares, calls)
        face.way, face.covered, face.missing = verdict.way, verdict.covered, verdict.missing
    claim.keep_faces(faces[1:])
    claim.completed_on = verdict_on(claim, calls).completed_on


def what_it_lacks(claim: Claim, calls: Sequence[int]) -> str:
    """Say why a claim is not complete after these calls."""
    for face in claim.faces:
        it = f"Face {face.face_number}" if claim.more_faces else "It"
        missing = squares(claim.part.check_face(face.squares, calls).missing)
        lacking = ["/".join(map(label, face.squares[square])) for square in missing]
        if len(lacking) > MISSING_NAMED:
            return f"{it} needs {len(lacking)} more numbers."
        if lacking:
            return f"{it} still needs {', '.join(lacking)}."
    return f"The pattern is needed on {claim.part.faces} faces, not {len(claim.faces)}."


def found_bad(claim: Claim, bad_cards: Iterable[Claim]) -> bool:
    """Tell whether a manager has found any of this claim's cards to be bad.

    A second copy of a face is another card, so a finding against the first does not apply to it.
    """
    return any(
        finding.id == claim.id
        or any(
            bad.is_face(face) and bad.second_copy == face.second_copy
            for bad in finding.faces
            if finding.bad_face in (None, bad.face_number)
            for face in claim.faces
        )
        for finding in bad_cards
    )
