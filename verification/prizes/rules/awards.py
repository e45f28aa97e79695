"""These rules say what the valid bingos at one close win, and what is played next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from progressives.rules.plan import PotPlan

# What a part is being played for: its first bingo, a carry-on, or nothing more.
Stage = Literal["", "consolation", "second", "pot", "closed"]
SECOND_BINGO = "Second bingo"


@dataclass(frozen=True)
class Pot:
    """These are the terms on which one session plays for a pot."""

    plan: PotPlan
    prize_cents: int
    count: int = 0
    must_go: bool = False


@dataclass(frozen=True)
class Award:
    """An award is one sum, with the ids of the claims that divide it."""

    kind: Literal["prize", "early", "second", "pot", "dispute"]
    name: str
    cents: int
    claims: tuple[int, ...]
    pot: str | None = None


@dataclass(frozen=True)
class PartResult:
    awards: tuple[Award, ...]
    consolation_to_come: bool = False
    unplayed_cents: int = 0  # A consolation that starts the next pot instead.


def next_stage(
    stage: str,
    *,
    has_second_bingo: bool,
    consolation_to_come: bool = False,
    pot_to_come: bool = False,
) -> Stage:
    """Return what a part is played for after a close. Its carry-ons come in the order below."""
    if consolation_to_come:
        return "consolation"
    if has_second_bingo and stage in ("", "consolation"):
        return "second"
    return "pot" if pot_to_come else "closed"


def part_result(
    *,
    name: str,
    cents: int,
    stage: str,
    winners: Sequence[int],
    jackpot: Pot | None,
    outcomes: Mapping[int, str],
    second_bingo_cents: int = 0,
) -> PartResult:
    """Award the part's own prize and its jackpot. `outcomes` says which claims made the count."""
    everyone = tuple(winners)
    if stage == "pot":
        return PartResult(())
    if stage == "second":
        return PartResult((Award("second", SECOND_BINGO, second_bingo_cents, everyone),))
    if stage or jackpot is None:
        return PartResult((Award("prize", "Consolation" if stage else name, cents, everyone),))
    plan = jackpot.plan
    if not plan.after.pays_both:
        name = "Consolation"
    in_time = tuple(claim for claim in winners if outcomes[claim] == "wins")
    if not in_time:
        if "early" in outcomes.values():
            return PartResult((Award("early", "Early bingo", plan.early_cents or 0, everyone),))
        return PartResult((Award("prize", name, cents, everyone),))
    pot = Award("pot", plan.name, jackpot.prize_cents, in_time, plan.code)
    others = tuple(each for each in winners if plan.after.pays_both or each not in in_time)
    if others:
        # Letter X is both a pattern and a pot, and a slip has a line for each.
        name = "Game prize" if name == plan.name else name
        return PartResult((pot, Award("prize", name, cents, others)))
    return PartResult(
        (pot,),
        consolation_to_come=plan.after.plays_on,
        unplayed_cents=cents if plan.after.seeds_next_pot else 0,
    )
