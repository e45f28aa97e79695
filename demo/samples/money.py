"""These are a sample hall's goods, break-open tickets and raffles. All are illustrative."""

from core.commands import command
from hall.details.selectors.hall import the_hall
from hall.staff.models import Staff
from progressives.rules.plan import PotPlan
from progressives.services.pots import save_pot
from sessions.models import PriceList, Product, ProductKind, Slot
from sessions.plans import PriceListPlan, ProductPlan
from sessions.services.catalogue import save_price_list, save_product
from tickets.breakopens.rules.plan import PotStep, TicketPlan
from tickets.breakopens.services.types import save_ticket_type
from tickets.raffles.rules.plan import Bundle, RafflePlan
from tickets.raffles.services.setup import save_raffle

TAX_BP = {"ontario": 13_00, "alberta": 5_00}
# Each has a code, a name, a price, whether that includes the tax, and a barcode.
GOODS = (
    ("dauber", "Dauber", 2_50, False, "2000000000015"),
    ("glue-stick", "Glue Stick", 1_15, False, "2000000000022"),
    ("coffee", "Coffee", 1_75, True, ""),
)

SEAL_JACKPOT = PotPlan(
    code="seal-jackpot", name="Seal Jackpot", growth="deals", won_by="draw", start_cents=100_00
)
TICKET_TYPES = (
    TicketPlan(
        code="lucky-loons",
        name="Lucky Loons",
        form_number="EX-101",
        ticket_count=2_184,
        price_cents=50,
        prizes_cents=736_00,
    ),
    TicketPlan(
        code="golden-seal",
        name="Golden Seal",
        form_number="EX-202",
        ticket_count=300,
        price_cents=1_00,
        prizes_cents=60_00,
        event="sell_out",
        event_prize_cents=125_00,
        steps=(PotStep(pot=SEAL_JACKPOT.code, step_cents=25_00),),
    ),
    TicketPlan(
        code="three-ball-dash",
        name="Three Ball Dash",
        form_number="EX-303",
        ticket_count=180,
        price_cents=1_00,
        prizes_cents=20_00,
        event="balls",
        event_prize_cents=100_00,
    ),
)

_BUNDLES = (
    Bundle(tickets=1, price_cents=2_00),
    Bundle(tickets=3, price_cents=5_00),
    Bundle(tickets=10, price_cents=10_00),
)
FIFTY_FIFTY = RafflePlan(
    code="fifty-fifty", name="50/50 Draw", kind="fifty_fifty", bundles=_BUNDLES, prize_bp=50_00
)
CATCH_THE_ACE = RafflePlan(
    code="catch-the-ace",
    name="Catch the Ace",
    kind="catch_the_ace",
    bundles=(Bundle(tickets=1, price_cents=5_00), Bundle(tickets=5, price_cents=20_00)),
    prize_bp=20_00,
    pot_bp=30_00,
)
THURSDAY = 3


@command("setup.other_lines_added")
def add_other_lines(*, actor: Staff | None) -> None:
    """Add them to the set-up that the hall has."""
    tax_bp = TAX_BP[the_hall().jurisdiction_code]
    for code, name, _, included, barcode in GOODS:
        plan = ProductPlan(
            code=code,
            name=name,
            kind="goods",
            faces_per_page=0,
            needs_book=False,
            tax_bp=tax_bp,
            tax_included=included,
            barcode=barcode,
        )
        save_product(actor=actor, plan=plan)
    prices = {code: cents for code, _, cents, *_ in GOODS}
    for each in PriceList.objects.select_related("session_type"):
        longer = PriceListPlan(
            session_type=each.session_type.code,
            starts_on=each.starts_on,
            prices_cents=each.prices_cents | prices,
            packages=each.packages,
        )
        save_price_list(actor=actor, plan=longer)
    save_pot(actor=actor, plan=SEAL_JACKPOT)
    for ticket in TICKET_TYPES:
        save_ticket_type(actor=actor, plan=ticket)
    save_raffle(actor=actor, plan=FIFTY_FIFTY)
    latest = Slot.objects.filter(weekday=THURSDAY, starts_at__hour__lt=20).latest("starts_at")
    weekly = {"session_types": (latest.session_type.code,), "weekdays": (THURSDAY,)}
    save_raffle(actor=actor, plan=CATCH_THE_ACE.model_copy(update=weekly))


def has_other_lines() -> bool:
    return Product.objects.filter(kind=ProductKind.GOODS).exists()
