"""The set-up page and the printed game guide give a pot's rules in these sentences."""

from collections.abc import Mapping, Sequence

from core.money import spoken_dollars
from core.words import listed
from progressives.rules.plan import PotPlan


def summarize(
    plan: PotPlan,
    *,
    products: Mapping[str, str] | None = None,
    sessions: Mapping[str, str] | None = None,
    closed_days_count: bool = True,
) -> list[str]:
    """Word the rules. `products` and `sessions` give the hall's names, by code."""
    names, sessions = products or {}, sessions or {}
    feeding = [names.get(code, code) for code in plan.products]
    playing = [name for code, name in sessions.items() if code in plan.session_types]
    least = spoken_dollars(plan.minimum_cents)
    capped = plan.capped_consolation
    sentences = [
        _sessions(playing) if plan.on_bingo else "",
        plan.growing.sentence(listed(feeding)),
        f"Its winners share at least {least}." if plan.minimum_cents else "",
        *plan.winning.sentences(feeding[0] if feeding else ""),
        _last_number(plan),
        plan.counting.sentence(closed_days_count),
        _cap(plan),
        plan.going.sentence(),
        _play_offs(plan, sessions),
        _without_a_ticket(plan),
        plan.after.sentence if plan.on_bingo else "",
        f"In a session that opens with the pot at its cap, the part's own prize is "
        f"{capped.words('the game’s sales')}."
        if capped
        else "",
        _restart(plan),
    ]
    return [sentence for sentence in sentences if sentence]


def _sessions(names: Sequence[str]) -> str:
    if len(names) > 1:
        return f"The {listed(names)} sessions share this pot."
    return f"Only the {names[0]} session plays for it." if names else "All sessions share this pot."


def _last_number(plan: PotPlan) -> str:
    if not plan.last_number or plan.winning.exact:
        return ""
    unless = ", except in a MUST GO" if plan.can_be_must_go else ""
    return f"The face must have completed on the last number called{unless}."


def _play_offs(plan: PotPlan, sessions: Mapping[str, str]) -> str:
    named = [
        each.words(sessions.get(each.session_type, each.session_type)) for each in plan.play_offs
    ]
    if not named:
        return ""
    return (
        f"It must go in {listed(named)}, {plan.winning.must_go_words}. Nothing else differs on a "
        "play-off. If that session is not held, or does not complete the game, it must go in "
        "the next."
    )


def _without_a_ticket(plan: PotPlan) -> str:
    if not (plan.ticket and plan.can_be_must_go):
        return ""
    if plan.cap.plays_on_for_a_ticket:
        return "If no winner holds a ticket, play goes on for ticket holders."
    return "If no winner holds a ticket, the pot is carried over."


def _cap(plan: PotPlan) -> str:
    if plan.cap_cents is None:
        return "It has no cap." if plan.growing.grows else ""
    return plan.cap.sentence(spoken_dollars(plan.cap_cents))


def _restart(plan: PotPlan) -> str:
    start = spoken_dollars(plan.start_cents)
    consolation = "the consolation" if plan.after.seeds_next_pot else ""
    sources = [words for words in (plan.cap.left_for_next_pot, consolation) if words]
    least = f" (at least {start})" if plan.start_cents else ""
    money = f"with {' and '.join(sources)}{least}" if sources else f"at {start}"
    count = f", and the count returns to {plan.base_count}" if plan.counting.moves else ""
    return f"After a win the next pot starts {money}{count}."
