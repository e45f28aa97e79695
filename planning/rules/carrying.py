"""This rule keeps a newly priced product or package on sale when a later price list starts."""

from sessions.plans import PriceListPlan


def carried_forward(old: PriceListPlan, new: PriceListPlan, later: PriceListPlan) -> PriceListPlan:
    """Return `later` with whatever `new` adds to `old`. Its own prices and packages stand."""
    added = {code: each for code, each in new.prices_cents.items() if code not in old.prices_cents}
    prices = added | later.prices_cents
    known = [*old.packages, *later.packages]
    packages = [
        package
        for package in new.packages
        if not any(package.code == each.code or package.name == each.name for each in known)
        and package.items.keys() <= prices.keys()
        and package.price_cents <= package.cost_singly(prices)
    ]
    return PriceListPlan(
        session_type=later.session_type,
        starts_on=later.starts_on,
        prices_cents=prices,
        packages=(*later.packages, *packages),
    )
