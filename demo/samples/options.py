"""The simulator adds these to a new Alberta hall, so that it plays the province's options."""

from core.commands import command
from demo.samples.catalogue import PRICE_LISTS
from demo.samples.load import approve_pots
from demo.samples.programs import SINGLE_PERM
from games.models import Program
from games.plans import GamePlan, PaperPlan, PartPlan, ProgramPlan
from games.prizes import AttendancePrize, AttendanceStep, FixedPrize, MerchandisePrize, SharePrize
from games.services.programs import save_program
from hall.details.services.hall import change_house_rules
from sessions.models import Product
from sessions.plans import ProductPlan
from sessions.services.catalogue import save_price_list, save_product

RULES = {
    "ball_after_precall": True,
    "ball_before_consolation": True,
    "bingo_in_precall": "stop_and_give_time_to_mark",
    "high_consolation": "raise_the_jackpot",
    "minimum_purchase_cents": 8_00,
    "partial_books_win_lucky_pots": False,
}

VALUE_BOOK = ProductPlan(
    code="value-book",
    name="Value Book",
    kind="regular_book",
    faces_per_page=6,
    pay_level_bp=50_00,
    minimum_payout_cents=30_00,
)
DROP_IN = ProductPlan(code="drop-in-book", name="Drop-In Book", kind="regular_book", partial=True)
SECOND_HALF = ProductPlan(
    code="second-half-book",
    name="Second Half Book",
    kind="regular_book",
    partial=True,
    on_sale_from="page-3",
)
HEAD_START = ProductPlan(code="head-start", name="Head Start")

# Each product comes with its price, and the pages of the regular book that it holds.
PRODUCTS = (
    (VALUE_BOOK, 4_00, range(1, 7)),
    (DROP_IN, 2_50, range(1, 4)),
    (SECOND_HALF, 2_50, range(4, 7)),
    (HEAD_START, 1_00, range(0)),
)

_BY_ATTENDANCE = AttendancePrize(
    amount_cents=30_00,
    steps=tuple(
        AttendanceStep(from_players=players, amount_cents=30_00 + players * 50)
        for players in range(5, 101, 5)
    ),
)
# These replace the prize for the first part of each game named.
PRIZES = {
    "page-2": _BY_ATTENDANCE,
    "page-5": _BY_ATTENDANCE,
    "share-the-wealth": SharePrize(share_bp=50_00, amount_cents=60_00),
    "bonanza": SharePrize(share_bp=50_00, amount_cents=40_00),
}

# A line often comes within 24 balls, which a full card within Bonanza's 48 all but never does.
PRECALLED = GamePlan(
    code=HEAD_START.code,
    name=HEAD_START.name,
    papers=(PaperPlan(product=HEAD_START.code, perm=SINGLE_PERM),),
    parts=(
        PartPlan(pattern="One Line", prize=FixedPrize(amount_cents=25_00)),
        PartPlan(
            pattern="Two Lines",
            prize=MerchandisePrize(merchandise="A gift basket", amount_cents=40_00),
        ),
    ),
    precall_balls=24,
    precall_before="page-1",
)


def _with_options(game: GamePlan) -> GamePlan:
    books = [
        PaperPlan(product=product.code, perm=SINGLE_PERM)
        for product, _, pages in PRODUCTS
        if game.code in [f"page-{page}" for page in pages]
    ]
    first, *rest = game.parts
    first = first.model_copy(update={"prize": PRIZES.get(game.code, first.prize)})
    return game.model_copy(update={"papers": (*game.papers, *books), "parts": (first, *rest)})


@command("practice.options_added")
def add_options(*, actor: None) -> None:
    """Add the options on top of the sample's own set-up, unless they are already there."""
    if Product.objects.filter(code=VALUE_BOOK.code).exists():
        return
    change_house_rules(actor=actor, changes=RULES)
    for product, _, _ in PRODUCTS:
        save_product(actor=actor, plan=product)
    prices = {product.code: cents for product, cents, _ in PRODUCTS}
    for each in PRICE_LISTS:
        longer = each.model_copy(update={"prices_cents": each.prices_cents | prices})
        save_price_list(actor=actor, plan=longer)
    for program in Program.objects.order_by("id"):
        plan = ProgramPlan(
            code=program.code,
            name=program.name,
            session_types=tuple(program.uses.values_list("session_type__code", flat=True)),
            games=(*map(_with_options, program.game_plans), PRECALLED),
        )
        save_program(actor=actor, plan=plan)
    approve_pots(actor)
