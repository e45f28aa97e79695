"""These rules find prices and prizes that look mistyped, as when a decimal point slips.

Only a figure that the edit brings in is judged, so nobody is asked twice about the same one.
"""

from collections.abc import Iterator

from core.money import dollars, rate_words
from core.words import long_date
from games.prizes.bonuses import best_of
from hall.house_rules import HouseRules
from planning.rules.snapshot import SetupSnapshot
from sessions.plans import PriceListPlan, ProductPlan

Lines = Iterator[str]

# A new figure is doubted if it is this many times larger or smaller than the present one.
PRICE_FACTOR = 3
PRIZE_FACTOR = 5
# With no present figure to go by, these are the bounds of the likely.
LEAST_LIKELY_PRICE_CENTS = 25
MOST_LIKELY_PRICE_CENTS = 100_00
LIKELY_TAX_BP = range(4_00, 20_01)
MOST_LIKELY_PRIZE_CENTS = 2_500_00
MOST_LIKELY_LEVEL_BP = 500_00
MOST_LIKELY_POT_CENTS = 25_000_00


def unlikely_amounts(before: SetupSnapshot, after: SetupSnapshot) -> list[str]:
    lines = [line for each in after.price_lists for line in _in_list(each, before, after)]
    return [
        *lines,
        *_pay_levels(before, after),
        *_tax_rates(before, after),
        *_prizes(before, after),
        *_house_rules(before, after),
    ]


def _is_far(likely: int, cents: int, factor: int) -> bool:
    return likely > 0 and max(likely, cents) >= factor * min(likely, cents)


def _compared(likely: int | None, cents: int) -> str:
    if likely:
        return f"{dollars(cents)} is far from {dollars(likely)}."
    return f"{dollars(cents)} is an unusual amount."


def _in_list(prices: PriceListPlan, before: SetupSnapshot, after: SetupSnapshot) -> Lines:
    kind = prices.session_type
    where = after.session_names[kind]
    if prices.starts_on > after.today:
        where += f" from {long_date(prices.starts_on)}"
    own = before.lists_of(kind)
    in_force = before.prices_on(kind, max(prices.starts_on, before.today))
    for code, name in after.product_names.items():
        cents = prices.prices_cents.get(code)
        if cents is None or any(each.prices_cents.get(code) == cents for each in own):
            continue
        elsewhere = [e.prices_cents[code] for e in before.price_lists if code in e.prices_cents]
        likely = in_force.get(code) or min(elsewhere, key=lambda e: abs(e - cents), default=0)
        unusual = 0 < cents < LEAST_LIKELY_PRICE_CENTS or cents > MOST_LIKELY_PRICE_CENTS
        if _is_far(likely, cents, PRICE_FACTOR) if likely else unusual:
            yield f"{where}, {name}: {_compared(likely, cents)}"
    known = [(package.items, package.price_cents) for each in own for package in each.packages]
    for package in prices.packages:
        worth = package.cost_singly(prices.prices_cents)
        is_new = (package.items, package.price_cents) not in known
        if is_new and _is_far(worth, package.price_cents, PRICE_FACTOR):
            yield (
                f"{where}, the package “{package.name}”: {dollars(package.price_cents)} is far "
                f"from the {dollars(worth)} that its items cost singly."
            )


def _tax_rates(before: SetupSnapshot, after: SetupSnapshot) -> Lines:
    def rates(product: ProductPlan | None) -> set[int]:
        return {product.tax_bp, *(e.rate_bp for e in product.tax_changes)} if product else set()

    for code, product in after.products.items():
        for rate in sorted(rates(product) - rates(before.products.get(code))):
            if rate and rate not in LIKELY_TAX_BP:
                yield f"{product.name}: {rate_words(rate)} is an unusual rate of tax."


def _amounts(snapshot: SetupSnapshot) -> dict[tuple[object, ...], tuple[str, int]]:
    """Return the name and amount of every prize and pot figure, under a key that outlasts edits."""
    found: dict[tuple[object, ...], tuple[str, int]] = {}
    for program in snapshot.programs:
        for game in program.games:
            for part in game.parts:
                figures = {
                    "": part.prize.amount_cents,
                    " at a special event": part.special_event_cents,
                    "’s second bingo": part.second_bingo_cents,
                    **part.prize.amounts(),
                }
                for when, cents in figures.items():
                    key = ("prize", program.code, game.code, part.pattern, part.prize.kind, when)
                    found[key] = f"{game.name}, the prize for {part.pattern}{when}", cents
            largest = max(part.prize.worth(sales_cents=0, attendance=0) for part in game.parts)
            for side in game.side_prizes:
                most = f"{game.name}, {side.title}", max(side.amounts, default=0)
                found["prize", program.code, game.code, side.kind] = most
            if game.bonuses:
                bonus = f"{game.name}, with a bonus ball", best_of(game.bonuses).on(largest)
                found["prize", program.code, game.code, "bonus"] = bonus
    for code, pot in snapshot.pots.items():
        figures = {
            "starting amount": pot.plan.start_cents,
            "growth each session": pot.plan.step_cents,
            "minimum": pot.plan.minimum_cents,
            "cap": pot.plan.cap_cents or 0,
            "prize for an early bingo": pot.plan.early_cents or 0,
        }
        if capped := pot.plan.capped_consolation:
            amounts = capped.amounts().items()
            figures |= {f"consolation at the cap{when}": cents for when, cents in amounts}
        for what, cents in figures.items():
            found["pot", code, what] = f"The {pot.plan.name} pot’s {what}", cents
    return found


def _prizes(before: SetupSnapshot, after: SetupSnapshot) -> Lines:
    old = {key: cents for key, (_, cents) in _amounts(before).items()}
    most = {"prize": MOST_LIKELY_PRIZE_CENTS, "pot": MOST_LIKELY_POT_CENTS}
    for key, (name, cents) in _amounts(after).items():
        likely = old.get(key, 0)
        if not cents or cents == likely:
            continue
        if _is_far(likely, cents, PRIZE_FACTOR) if likely else cents > most[str(key[0])]:
            yield f"{name}: {_compared(likely, cents)}"


def _pay_levels(before: SetupSnapshot, after: SetupSnapshot) -> Lines:
    old = {code: product.pay_level_bp for code, product in before.products.items()}
    for code, product in after.products.items():
        if MOST_LIKELY_LEVEL_BP < product.pay_level_bp != old.get(code):
            yield f"{product.name} would win {product.pay_level_bp / 100_00:g} times its share."


def _house_rules(before: SetupSnapshot, after: SetupSnapshot) -> Lines:
    old = dict(before.rules)
    for name, cents in after.rules:
        # The U.S. rates are judged against each other, as they are saved.
        if not name.endswith("_cents") or name.startswith("us_") or cents in (0, None, old[name]):
            continue
        likely = old[name]
        if _is_far(likely, cents, PRIZE_FACTOR) if likely else cents > MOST_LIKELY_PRICE_CENTS:
            yield f"{HouseRules.model_fields[name].title}: {_compared(likely, cents)}"
