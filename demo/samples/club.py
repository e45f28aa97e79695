"""This is a small club's weekly night. Its prices, prizes and pots are illustrative."""

from datetime import date, time
from typing import Any

from django.utils.text import slugify

from demo.samples.programs import sample_game
from games.plans import GamePlan, PartPlan, ProgramPlan
from games.prizes import FixedPrize, SharePrize
from games.prizes.bonuses import BonusPlan
from games.prizes.by_balls import SuperBallPrize, Tier, TieredPrize
from games.prizes.side import GoodNeighbour, KingOrQueen, PlayerOfTheEvent, SecondChance
from games.timing import Timing
from progressives.rules.plan import PotPlan
from progressives.rules.play_offs import PlayOff
from sessions.plans import PriceListPlan, ProductPlan, SlotPlan

NIGHT = "club-night"
THURSDAY = 3
SESSION_TYPES = {NIGHT: "Club Night"}
WEEK = [SlotPlan(session_type=NIGHT, weekday=THURSDAY, starts_at=time(19))]

_BOOK = {"kind": "regular_book", "faces_per_page": 6}
_PRODUCTS: list[tuple[str, int, dict[str, object]]] = [
    ("Single Book", 10_00, {**_BOOK, "later_price_cents": 6_00}),
    ("Double Book", 20_00, {**_BOOK, "later_price_cents": 12_00, "pay_level_bp": 200_00}),
    ("Early Bird", 1_00, {"needs_book": False}),
    ("Odd or Even", 1_00, {"trade_in_cents": 50}),
    ("Share The Wealth", 2_00, {}),
    ("Jackpot Strip", 2_00, {}),
    ("Jackpot Extra", 1_00, {"needs": [{"product": "jackpot-strip", "quantity": 2}]}),
]
PRODUCTS = [
    ProductPlan.model_validate({"code": slugify(name), "name": name, **facts})
    for name, _, facts in _PRODUCTS
]
PRICE_LISTS = [
    PriceListPlan(
        session_type=NIGHT,
        starts_on=date(2000, 1, 1),
        prices_cents={slugify(name): cents for name, cents, _ in _PRODUCTS},
    )
]

HOT_BALL = PotPlan(
    code="hot-ball",
    name="Hot Ball",
    growth="step",
    start_cents=50_00,
    step_cents=25_00,
    cap_cents=500_00,
    won_by="lucky_number",
    lucky_call="indicator",
    last_number=True,
)
JACKPOT = PotPlan(
    code="club-jackpot",
    name="Club Jackpot",
    growth="share",
    product="jackpot-strip",
    more_products=("jackpot-extra",),
    share_bp=33_33,
    start_cents=200_00,
    cap_cents=1_000_00,
    at_cap="seed",
    must_go="session_at_cap",
    must_go_session=3,
    play_offs=(PlayOff(session_type=NIGHT, on="weekday", week="last", weekday=THURSDAY),),
    capped_consolation=SharePrize(share_bp=50_00),
    count_moves="every_n_sessions",
    after_win="pot_only",
)
POTS = [HOT_BALL, JACKPOT]


def _page(name: str, colour: str, *parts: PartPlan, **marks: Any) -> GamePlan:
    return sample_game(name, colour, *parts, on=("single-book", "double-book"), **marks)


def _fixed(pattern: str, dollars: int, **marks: Any) -> PartPlan:
    return PartPlan(pattern=pattern, prize=FixedPrize(amount_cents=dollars * 100), **marks)


_KING = KingOrQueen(amount_cents=5_00)
_TIERS = TieredPrize(
    tiers=(Tier(within_calls=52, amount_cents=300_00), Tier(within_calls=57, amount_cents=150_00)),
    amount_cents=75_00,
)
_SUPER_BALL = SuperBallPrize(times_cents=1_00, amount_cents=20_00, most_cents=70_00)

# The two programs differ in this one page.
_USUAL_PAGE = _page("Super Ball", "green", PartPlan(pattern="Letter X", prize=_SUPER_BALL))
_FIRST_WEEKS_PAGE = _page(
    "Gold Ball",
    "green",
    _fixed("Letter T", 40),
    bonuses=[BonusPlan(gold_balls=3, plus_cents=25_00)],
)


def _games(rotating: GamePlan) -> tuple[GamePlan, ...]:
    return (
        sample_game("Early Bird", "aqua", _fixed("One Line", 25), perm=None, played_on="paper"),
        _page(
            "Hot Ball",
            "blue",
            _fixed("One Line", 20),
            _fixed("Two Lines", 30),
            lucky_pots=[HOT_BALL.code],
            side_prizes=[GoodNeighbour(amount_cents=2_00)],
        ),
        _page(
            "B and O",
            "orange",
            _fixed("Four Corners", 30, second_bingo_cents=10_00),
            letters="BO",
            side_prizes=[_KING],
        ),
        sample_game("Odd or Even", "red", _fixed("Full Card", 60), free_numbers="date_parity"),
        rotating,
        sample_game(
            "Share The Wealth",
            "olive",
            PartPlan(
                pattern="Two Lines",
                prize=SharePrize(share_bp=50_00, amount_cents=40_00, most_cents=125_00),
            ),
            side_prizes=[PlayerOfTheEvent(amount_cents=20_00)],
        ),
        _page(
            "Lucky Sevens",
            "yellow",
            _fixed("One Line", 30, faces=2),
            bonuses=[BonusPlan(balls=tuple(range(7, 76, 10)), times=2)],
            side_prizes=[_KING, SecondChance(amounts_cents=(5_00, 5_00, 10_00, 25_00))],
        ),
        sample_game(
            JACKPOT.name,
            "purple",
            PartPlan(pattern="Full Card", prize=SharePrize(share_bp=33_34), pot=JACKPOT.code),
            on=tuple(JACKPOT.products),
        ),
        _page("Coverall in Tiers", "pink", PartPlan(pattern="Full Card", prize=_TIERS)),
    )


PROGRAMS = [
    ProgramPlan(
        code="club",
        name="Club Night (illustrative)",
        session_types=(NIGHT,),
        games=_games(_USUAL_PAGE),
    ),
    ProgramPlan(
        code="club-gold",
        name="Gold Ball Night (illustrative)",
        session_types=(NIGHT,),
        when=Timing(weekdays=("thursday",), weeks=(1, 3)),
        games=_games(_FIRST_WEEKS_PAGE),
    ),
]
