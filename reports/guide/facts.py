"""This module reads the set-up as it stands today, once for all of the guide's chapters."""

from dataclasses import dataclass, replace
from datetime import date

from games.plans import GamePlan, ProgramPlan
from games.rules.calendar import program_on
from games.selectors.programs import program_plans, programs_to_come
from hall.details.models import Hall
from hall.details.selectors.hall import the_hall
from planning.rules.hall_setup import HallSetup, PricedType
from planning.selectors.catalogue import price_lists_to_come
from planning.selectors.programs import setup_for
from sessions.models import PriceList, Slot, SpecialEvent
from sessions.plans import ProductPlan
from sessions.selectors.schedule import business_date_now, price_list_on, scheduled_between


@dataclass(frozen=True)
class Facts:
    hall: Hall
    today: date
    setup: HallSetup
    priced_types: list[PricedType]  # The types of session that are scheduled and have prices.
    weekly: frozenset[str]  # The types of session that are held every week.
    events: list[SpecialEvent]
    price_lists: list[PriceList]  # The lists in force and to come, earliest first.
    programs: list[ProgramPlan]
    ways: dict[str, tuple[int, ...]]
    one_day: bool = False  # The guide is for the sessions of `today` alone.

    def types_of(self, program: ProgramPlan) -> list[PricedType]:
        return [each for each in self.priced_types if each.code in program.session_types]

    def games_at(self, priced_type: PricedType) -> list[GamePlan]:
        programs = [each for each in self.programs if priced_type.code in each.session_types]
        return [game for program in programs for game in program.games if priced_type.plays(game)]

    @property
    def games(self) -> list[GamePlan]:
        """Return each game once for every type of session that plays it."""
        return [game for priced_type in self.priced_types for game in self.games_at(priced_type)]

    @property
    def products_sold(self) -> list[ProductPlan]:
        priced = {code for priced_type in self.priced_types for code in priced_type.prices_cents}
        return [product for code, product in self.setup.products.items() if code in priced]


def gather() -> Facts:
    today, programs = business_date_now(), programs_to_come()
    setup = setup_for(programs)
    weekly = frozenset(Slot.objects.values_list("session_type__code", flat=True))
    events = SpecialEvent.objects.filter(date__gte=today).select_related("session_type")
    events = events.order_by("date", "starts_at")
    held = weekly | {each.session_type.code for each in events}
    return Facts(
        hall=the_hall(),
        today=today,
        setup=setup,
        priced_types=[s for s in setup.priced_types.values() if s.code in held and s.prices_cents],
        weekly=weekly,
        events=list(events),
        price_lists=sorted(
            price_lists_to_come(),
            key=lambda each: (max(each.starts_on, today), each.session_type_id),
        ),
        programs=programs,
        ways=dict(setup.pattern_ways),
    )


def gather_for(day: date) -> Facts:
    """Keep only the sessions of one day, each with its prices and program on that day."""
    facts, saved = gather(), program_plans()
    kinds = [each.session_type for each in scheduled_between(day, day)]
    lists = [prices for kind in kinds if (prices := price_list_on(kind, day))]
    codes = [prices.session_type.code for prices in lists]
    due = {code: program_on(saved, code, day) for code in codes}
    setup = setup_for(saved, day)
    return replace(
        facts,
        one_day=True,
        today=day,
        setup=setup,
        priced_types=[setup.priced_types[code] for code in codes],
        weekly=facts.weekly & set(codes),
        events=[e for e in facts.events if e.date == day and e.session_type in kinds],
        price_lists=lists,
        programs=[
            plan.model_copy(update={"session_types": tuple(c for c in codes if due[c] is plan)})
            for plan in saved
        ],
    )
