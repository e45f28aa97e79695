"""This module reads the set-up as it stands today, once for all of the guide's chapters."""

from dataclasses import dataclass
from datetime import date

from games.models import Pattern
from games.plans import GamePlan, ProgramPlan
from hall.details.models import Hall
from hall.details.selectors.hall import the_hall
from planning.rules.hall_setup import HallSetup, PricedType
from planning.selectors.catalogue import price_lists_to_come
from planning.selectors.programs import program_plans, setup_for
from sessions.models import PriceList, Slot, SpecialEvent
from sessions.selectors.schedule import business_date_now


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

    def types_of(self, program: ProgramPlan) -> list[PricedType]:
        return [each for each in self.priced_types if each.code in program.session_types]

    def games_at(self, priced_type: PricedType) -> list[GamePlan]:
        programs = [each for each in self.programs if priced_type.code in each.session_types]
        return [game for program in programs for game in program.games if priced_type.plays(game)]


def gather() -> Facts:
    today, programs = business_date_now(), program_plans()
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
        ways={
            each.name: each.ways for each in Pattern.objects.filter(name__in=setup.pattern_sizes)
        },
    )
