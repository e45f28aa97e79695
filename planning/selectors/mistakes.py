"""These selectors find the errors in saved programs, at today's and at scheduled prices."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from core.words import long_date
from games.plans import ProgramPlan
from games.rules.calendar import program_on
from games.selectors.programs import program_plans, programs_to_come
from planning.rules.hall_setup import Finding, HallSetup
from planning.rules.link_checks import LINK_LEFT, OFF_LINK_TERMS
from planning.rules.prize_checks import PATTERN_TWICE
from planning.rules.program_checks import check_program
from planning.rules.share_checks import SHARES_OVER_SALES
from planning.selectors.catalogue import price_lists_to_come
from planning.selectors.programs import packaged_in, setup_for
from sessions.models import PriceList
from sessions.selectors.schedule import business_date_now, get_session_type, price_list_on


class Mistake(NamedTuple):
    program: ProgramPlan
    finding: Finding
    starts_on: date | None = None  # The day of the scheduled prices that bring it about.

    @property
    def identity(self) -> tuple[str, str, str]:
        """Return a key for this mistake that stays the same when a game is renamed or moved."""
        place = self.finding.game
        game = "" if place is None else self.program.games[place].code
        return self.program.code, self.finding.code, game

    @property
    def stops_play(self) -> bool:
        return self.finding.code not in (SHARES_OVER_SALES, LINK_LEFT, OFF_LINK_TERMS)

    @property
    def words(self) -> str:
        when = f", from {long_date(self.starts_on)}" if self.starts_on else ""
        return f"the program “{self.program.name}”{when}. {self.finding.message}"


def _errors(plan: ProgramPlan, setup: HallSetup) -> list[Finding]:
    errors = (each for each in check_program(plan, setup) if each.level == "error")
    return [each for each in errors if each.code != PATTERN_TWICE]


def _errors_at(
    plan: ProgramPlan, setup: HallSetup, session_type: str, prices: PriceList
) -> list[Finding]:
    priced_type = replace(
        setup.priced_types[session_type],
        prices_cents=prices.prices_cents,
        packaged=packaged_in(prices),
    )
    alone = plan.model_copy(update={"session_types": (session_type,)})
    return _errors(alone, replace(setup, priced_types={session_type: priced_type}))


def saved_mistakes() -> list[Mistake]:
    plans, today = programs_to_come(), business_date_now()
    setup = setup_for(plans)
    scheduled = [each for each in price_lists_to_come() if each.starts_on > today]
    starts = {plan.when.starts_on for plan in plans if (plan.when.starts_on or today) > today}
    setups = {day: setup_for(plans, day) for day in starts}
    found = [
        Mistake(plan, each)
        for plan in plans
        for each in _errors(plan, setups.get(plan.when.starts_on, setup))
    ]
    later = [
        Mistake(plan, each, prices.starts_on)
        for prices in scheduled
        for plan in plans
        if prices.session_type.code in plan.session_types
        and (plan.when.starts_on or today) < prices.starts_on <= (plan.when.ends_on or date.max)
        for each in _errors_at(plan, setup, prices.session_type.code, prices)
    ]
    present = {each.identity for each in found}
    return found + [each for each in later if each.identity not in present]


def mistakes_since(before: Sequence[Mistake]) -> list[Mistake]:
    """Return the mistakes that are new, or that have come forward to today.

    Old ones are left out, so that they do not block an unrelated edit.
    """
    known = {each.identity for each in before}
    known_today = {each.identity for each in before if not each.starts_on}
    return [
        each
        for each in saved_mistakes()
        if each.identity not in (known if each.starts_on else known_today)
    ]


def mistakes_for_session(session_type: str, day: date) -> Iterator[Mistake]:
    prices = price_list_on(get_session_type(session_type), day)
    if prices and (plan := program_on(program_plans(), session_type, day)):
        for each in _errors_at(plan, setup_for([plan]), session_type, prices):
            if (mistake := Mistake(plan, each)).stops_play:
                yield mistake
