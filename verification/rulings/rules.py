"""These rules judge every close of one game from its record as it is now known.

The claims are taken in the order in which they were made, as if each had been given its true
verdict at the time. So the first true bingo wins, even one that was refused, and a later one
wins only a carry-on.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from games.prizes import Moment
from games.prizes.bonuses import Bonus
from verification.prizes.rules.awards import Award, Pot, Stage, next_stage, part_result

ALREADY_WON = "An earlier bingo had already won this part."
ENTERED_TWICE = "This card was claimed twice, and wins once."
# These carry-ons are played without the faces that have won the part.
SPENT = {
    "consolation": "This face won the jackpot. The consolation is for the others.",
    "second": "This face has already won. The second bingo is for the others.",
}
NO_TICKET = "Only a ticket holder can win now, and no ticket has been shown."


@dataclass(frozen=True)
class Bingo:
    """This is a claim, read against the corrected record at the point where it was made."""

    claim: int
    faces: frozenset[int]  # The same face has the same id throughout the game.
    turn: int
    claimed_on: int
    completed_on: int | None
    fault: str = ""  # Why it cannot win. A face that lacks the pattern always has one.
    second_copy: bool = False
    stands: bool = False  # It is a winner as things stand.
    dispute_cents: int = 0  # It was made in a dispute, and awarded this.
    lucky_calls: Mapping[str, int | None] = field(default_factory=dict)
    tickets: frozenset[str] = frozenset()  # The pots for which its player showed a ticket.
    disallowed: bool = False  # A manager has turned that ticket down.
    prize_cents: int | None = None  # The part's own prize by then, if the balls decide it.
    moment: Moment = field(default_factory=Moment)
    bonus: Bonus = field(default_factory=Bonus)


@dataclass(frozen=True)
class PartTerms:
    id: int
    name: str
    prize_cents: int
    must_go_pots: Sequence[str] = ()  # It is the MUST GO part of these lucky-number pots.
    jackpot: Pot | None = None
    skips_pots: Sequence[str] = ()  # These lucky-number pots cannot be won on it.
    second_bingo_cents: int = 0


@dataclass(frozen=True)
class Close:
    id: int
    part: PartTerms
    bingos: Sequence[Bingo]


@dataclass(frozen=True)
class LuckyPot:
    pot: Pot
    won_elsewhere_at: int | None = None  # The id of the close at which another game won it.


@dataclass
class Judgement:
    """A judgement holds what each close, part and claim of a game should have come to."""

    # By close.
    awards: dict[int, list[Award]] = field(default_factory=lambda: defaultdict(list))
    played_for: dict[int, Stage] = field(default_factory=dict)
    # By part.
    stages: dict[int, Stage] = field(default_factory=lambda: defaultdict(lambda: ""))
    unplayed_cents: dict[int, int] = field(default_factory=dict)
    # By claim.
    winners: dict[int, Bingo] = field(default_factory=dict)
    refusals: dict[int, str] = field(default_factory=dict)
    pot_reasons: dict[int, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))

    def stands(self, close: int) -> bool:
        return close in self.played_for or bool(self.awards[close])


def judge_game(closes: Sequence[Close], lucky_pots: Sequence[LuckyPot] = ()) -> Judgement:
    """Judge a game's closes, which come in the order made and include any that were set aside."""
    judgement = Judgement()
    spent: dict[int, set[int]] = defaultdict(set)
    for close in closes:
        judgement.refusals |= {bingo.claim: bingo.fault or ENTERED_TWICE for bingo in close.bingos}
        for together in _true_bingos(close):
            stage, faces = judgement.stages[close.part.id], spent[close.part.id]
            bars = {each.claim: _why_barred(each, stage, faces) for each in together}
            judgement.refusals |= bars
            if winners := [each for each in together if not bars[each.claim]]:
                faces.update(*(each.faces for each in winners))
                _award(judgement, close, winners, lucky_pots)
    for close in closes:
        _keep_disputes(judgement, close, closes)
    for claim in judgement.winners:
        del judgement.refusals[claim]
    return judgement


def _same_card(one: Bingo, other: Bingo) -> bool:
    return bool(one.faces & other.faces) and not (one.second_copy or other.second_copy)


def _true_bingos(close: Close) -> Iterator[list[Bingo]]:
    """Yield the claims that were good, gathered by the ball on which they were made."""
    good = [bingo for bingo in close.bingos if not bingo.fault]
    by_card: dict[int, list[Bingo]] = defaultdict(list)
    for bingo in good:
        if not bingo.dispute_cents:
            earlier = (key for key, entries in by_card.items() if _same_card(entries[0], bingo))
            by_card[next(earlier, bingo.claim)].append(bingo)
    by_turn = defaultdict(list)
    for entries in by_card.values():
        first = min(entries, key=lambda each: each.turn)
        # A card that was entered again, or went to a dispute, keeps the claim that has its slip.
        disputed = [each for each in good if each.dispute_cents and each.faces & first.faces]
        kept = [*entries, *disputed, *(each for each in entries if each.stands)][-1]
        tickets = frozenset[str]().union(*(each.tickets for each in entries))
        by_turn[first.turn].append(
            replace(first, claim=kept.claim, tickets=tickets, disallowed=kept.disallowed)
        )
    for turn in sorted(by_turn):
        yield by_turn[turn]


def _why_barred(bingo: Bingo, stage: Stage, spent_faces: set[int]) -> str:
    """Return why a true bingo cannot win at this stage of the part, or "" if it can."""
    if stage == "closed":
        return ALREADY_WON
    if stage in SPENT and bingo.faces & spent_faces:
        return SPENT[stage]
    return NO_TICKET if stage == "pot" and not bingo.tickets else ""


def _award(
    judgement: Judgement, close: Close, winners: Sequence[Bingo], lucky_pots: Sequence[LuckyPot]
) -> None:
    part, stage, outcomes = close.part, judgement.stages[close.part.id], {}
    if (jackpot := part.jackpot) and not stage:
        for bingo in winners:
            ruling = jackpot.plan.winning.rule_on_count(
                count=jackpot.count,
                must_go=jackpot.must_go,
                completed_on=bingo.completed_on or 0,
                claimed_on=bingo.claimed_on,
            )
            outcomes[bingo.claim] = ruling.outcome
            judgement.pot_reasons[bingo.claim][jackpot.plan.code] = ruling.reason
    # The winners were all claimed on one ball, so the prize is the same for each.
    by_balls = winners[0].prize_cents
    result = part_result(
        name=part.name,
        cents=part.prize_cents if by_balls is None else by_balls,
        stage=stage,
        winners=[bingo.claim for bingo in winners],
        jackpot=part.jackpot,
        outcomes=outcomes,
        second_bingo_cents=part.second_bingo_cents,
    )
    judgement.played_for.setdefault(close.id, stage)
    judgement.unplayed_cents.setdefault(part.id, result.unplayed_cents)
    judgement.winners |= {bingo.claim: bingo for bingo in winners}
    judgement.awards[close.id] += result.awards
    play_on = [_award_luck(judgement, close, winners, each) for each in lucky_pots]
    judgement.stages[part.id] = next_stage(
        stage,
        consolation_to_come=result.consolation_to_come,
        has_second_bingo=bool(part.second_bingo_cents),
        pot_to_come=any(play_on),
    )


def _award_luck(
    judgement: Judgement, close: Close, winners: Sequence[Bingo], lucky: LuckyPot
) -> bool:
    """Award a lucky-number pot.

    Return true if it must go, has found no ticket holder, and is played on for.
    """
    plan = lucky.pot.plan
    if plan.code in close.part.skips_pots:
        return False
    wins = [at for at, each in judgement.awards.items() for award in each if award.pot == plan.code]
    gone = bool(wins) or (lucky.won_elsewhere_at or close.id) < close.id
    if gone and (not plan.wins_again or close.id in wins):
        for bingo in winners:
            judgement.pot_reasons[bingo.claim][plan.code] = "It had already been won."
        return False
    must_go = lucky.pot.must_go and plan.code in close.part.must_go_pots and not gone
    qualifiers = []
    for bingo in winners:
        ruling = plan.winning.rule_on_luck(
            lucky=bingo.lucky_calls.get(plan.code),
            must_go=must_go,
            completed_on=bingo.completed_on or 0,
            claimed_on=bingo.claimed_on,
            has_ticket=plan.code in bingo.tickets,
        )
        judgement.pot_reasons[bingo.claim][plan.code] = ruling.reason
        if ruling.outcome == "wins":
            qualifiers.append(bingo)
    if allowed := tuple(b.claim for b in qualifiers if not (b.disallowed and plan.ticket)):
        cents = plan.minimum_cents if gone else lucky.pot.prize_cents
        judgement.awards[close.id].append(Award("pot", plan.name, cents, allowed, plan.code))
    return must_go and not qualifiers and plan.cap.plays_on_for_a_ticket


def _keep_disputes(judgement: Judgement, close: Close, closes: Sequence[Close]) -> None:
    """Keep each award made in a dispute. Its player is a winner, so the close is not replayed."""
    later = [each.id for each in closes if each.part.id == close.part.id and each.id >= close.id]
    stage, has_second_bingo = judgement.stages[close.part.id], bool(close.part.second_bingo_cents)
    for bingo in close.bingos:
        if bingo.dispute_cents and not bingo.fault and bingo.claim not in judgement.winners:
            award = Award("dispute", "Dispute", bingo.dispute_cents, (bingo.claim,))
            judgement.awards[close.id].append(award)
            judgement.winners[bingo.claim] = bingo
            if not any(each in judgement.played_for for each in later):
                judgement.stages[close.part.id] = next_stage(
                    stage, has_second_bingo=has_second_bingo
                )
