"""This selector reads the prices, prizes and pots as they stand now."""

from games.selectors.programs import program_plans
from hall.details.selectors.hall import the_hall
from planning.rules.snapshot import PotToday, SetupSnapshot
from planning.selectors.catalogue import plans_of, price_lists_to_come, products_by_code
from progressives.models import Pot
from progressives.selectors.pots import count_on, summary_of
from sessions.models import SessionType, SpecialEvent
from sessions.plans import PriceListPlan
from sessions.selectors.schedule import business_date_now
from tickets.breakopens.selectors.types import ticket_plans
from tickets.raffles.selectors.raffles import raffle_plans


def setup_snapshot() -> SetupSnapshot:
    today = business_date_now()
    pots = {
        pot.code: PotToday(
            plan=pot.plan,
            retired=pot.retired,
            balance_cents=pot.balance_cents,
            seed_cents=pot.seed_cents,
            count=count_on(pot, today) if pot.plan.counted else None,
            summary=summary_of(pot.plan),
        )
        for pot in Pot.objects.all()
    }
    events = SpecialEvent.objects.filter(date=today)
    products = products_by_code()
    return SetupSnapshot(
        today=today,
        session_names=dict(SessionType.objects.values_list("code", "name")),
        product_names={code: product.name for code, product in products.items()},
        products=products,
        price_lists=plans_of(PriceListPlan, price_lists_to_come()),
        programs=program_plans(),
        pots=pots,
        events=dict(events.values_list("session_type__code", "name")),
        rules=the_hall().rules,
        raffles={plan.code: plan for plan in raffle_plans()},
        ticket_types={plan.code: plan for plan in ticket_plans()},
    )
