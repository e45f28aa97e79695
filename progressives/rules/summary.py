"""A pot's rules in plain English, for its set-up page and the printed game guide."""

from collections.abc import Sequence

from core.money import spoken_dollars
from progressives.rules.plan import MAX_COUNT, PotPlan

_BESIDE_A_WIN = {
    "pay_both": "The part's own prize is paid as well, whether or not the pot is won.",
    "pot_only": "A bingo that misses the pot wins the consolation. A jackpot pays no consolation.",
    "carry_on": "A bingo that misses the pot wins the consolation. After a jackpot, play goes on "
    "for the consolation, without the winning faces.",
    "seed_next": "A bingo that misses the pot wins the consolation. After a jackpot, the "
    "consolation is not played: it starts the next pot.",
}


def summarize(
    plan: PotPlan,
    *,
    product: str = "",
    sessions: Sequence[str] = (),
    closed_days_count: bool = True,
) -> list[str]:
    """`product` and `sessions` are the names of the plan's product and session types."""
    sentences = [
        _sessions(sessions),
        _growth(plan, product),
        plan.minimum_cents and f"Its winners share at least {spoken_dollars(plan.minimum_cents)}.",
        *(_by_luck(plan, product) if plan.lucky else _by_count(plan, closed_days_count)),
        _cap(plan),
        _BESIDE_A_WIN[plan.after_win],
        _restart(plan),
    ]
    return [sentence for sentence in sentences if isinstance(sentence, str) and sentence]


def _sessions(names: Sequence[str]) -> str:
    if len(names) > 1:
        return f"The {', '.join(names[:-1])} and {names[-1]} sessions share this pot."
    return f"Only the {names[0]} session plays for it." if names else "All sessions share this pot."


def _growth(plan: PotPlan, product: str) -> str:
    start = spoken_dollars(plan.start_cents)
    if plan.growth == "share":
        share = f"{plan.share_bp / 100:g}% of {product or plan.product} sales"
        opening = f"starts at {start} and " if plan.start_cents else ""
        return f"It {opening}grows by {share}, including those of the session being played."
    if plan.growth == "step":
        step = spoken_dollars(plan.step_cents)
        return f"It starts at {start}, and grows by {step} after each session that it is not won."
    return f"It is a fixed prize of {spoken_dollars(max(plan.start_cents, plan.minimum_cents))}."


def _by_count(plan: PotPlan, closed_days_count: bool) -> list[str]:
    moving = "" if plan.count_moves == "never" else ", to begin with"
    if plan.won_by == "within_count":
        sentences = [f"It is won by a bingo claimed within {plan.base_count} calls{moving}."]
    else:
        sentences = [
            f"It is won by a bingo made and claimed exactly on call {plan.base_count}{moving}."
        ]
    if plan.early_cents is not None:
        early = spoken_dollars(plan.early_cents)
        sentences.append(
            f"A bingo before that call wins {early}, in place of the part's own prize."
        )
    rises = f"the count rises by {plan.count_step}"
    if plan.count_moves == "each_session":
        sentences.append(f"After each session that it is not won, {rises}, to at most {MAX_COUNT}.")
    if plan.count_moves == "each_day_after_cap":
        day = "calendar day" if closed_days_count else "day that the hall is open"
        sentences.append(
            f"Once it has been played for at its cap, {rises} each {day}, to at most {MAX_COUNT}."
        )
    return sentences


def _by_luck(plan: PotPlan, product: str) -> list[str]:
    number = "the call that follows it" if plan.lucky_call == "after_indicator" else "that ball"
    return [
        f"An indicator ball is drawn once a session. In each of the pot's games, {number} is the "
        "lucky number, and a bingo completed on the lucky number wins the pot.",
        f"A winner needs a {product or plan.product} and a regular book." if plan.product else "",
        f"A later win in the same session takes {spoken_dollars(plan.minimum_cents)}."
        if plan.wins_again
        else "It is won at most once a session.",
    ]


def _cap(plan: PotPlan) -> str:
    if plan.cap_cents is None:
        return "" if plan.growth == "none" else "It has no cap."
    cap = spoken_dollars(plan.cap_cents)
    if plan.at_cap == "stop":
        return f"It stops growing at {cap}."
    if plan.at_cap == "seed":
        return f"It is capped at {cap}. Anything more goes to a seed for the next pot."
    how = "on the MUST GO part, with no indicator" if plan.lucky else "on any call"
    paid = "The whole pot is paid." if plan.must_go_pays == "whole" else f"It pays {cap}."
    sentence = f"At {cap} or more it must go in that session, {how}. {paid}"
    if not (plan.lucky and plan.product):
        return sentence
    play_on = plan.must_go_without_ticket == "play_on"
    then = "play goes on for ticket holders" if play_on else "the pot is carried over"
    return f"{sentence} If no winner holds a ticket, {then}."


def _restart(plan: PotPlan) -> str:
    start = spoken_dollars(plan.start_cents)
    sources = [
        name
        for name, applies in (
            ("the seed", plan.at_cap == "seed"),
            ("what was over the cap", plan.at_cap == "must_go" and plan.must_go_pays == "cap"),
            ("the consolation", plan.after_win == "seed_next"),
        )
        if applies
    ]
    least = f" (at least {start})" if plan.start_cents else ""
    money = f"with {' and '.join(sources)}{least}" if sources else f"at {start}"
    count = "" if plan.count_moves == "never" else f", and the count returns to {plan.base_count}"
    return f"After a win the next pot starts {money}{count}."
