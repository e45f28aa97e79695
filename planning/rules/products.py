"""These rules refuse a product whose terms make no sense, alone or beside the others."""

from collections.abc import Sequence

from core.errors import BadInput
from sessions.plans import ProductPlan


def check_terms(plan: ProductPlan, others: Sequence[ProductPlan]) -> None:
    if plan.kind == "goods":
        _check_goods(plan, others)
    elif plan.tax_bp or plan.tax_changes or plan.barcode:
        field = "barcode" if plan.barcode else "tax_bp"
        raise BadInput.at(field, f"Only goods have tax or a barcode, and {plan.name} is not goods.")
    if plan.trade_in_cents is not None and (plan.kind not in ("book", "special") or plan.partial):
        raise BadInput.at(
            "trade_in_cents",
            f"{plan.name} cannot be traded in. Only specials and other books can, and not "
            "those that admit a player.",
        )
    codes = {other.code for other in others}
    for place, need in enumerate(plan.needs):
        field = f"needs.{place}.product"
        if need.product == plan.code:
            raise BadInput.at(field, f"{plan.name} cannot need itself. Choose another product.")
        if need.product not in codes:
            raise BadInput.at(field, f"{plan.name} needs “{need.product}”, which is no product.")
        if need.product in (each.product for each in plan.needs[:place]):
            raise BadInput.at(field, f"{plan.name} needs that product twice. Take one out.")


def _check_goods(plan: ProductPlan, others: Sequence[ProductPlan]) -> None:
    if plan.partial or plan.on_sale_from:
        raise BadInput.at("kind", f"{plan.name} is goods, which have no game and admit nobody.")
    days = [change.starts_on for change in plan.tax_changes]
    for place, day in enumerate(days):
        if day in days[:place]:
            message = f"{plan.name} has two tax rates from that day. Take one out."
            raise BadInput.at(f"tax_changes.{place}.starts_on", message)
    # Scanners differ in the zeros that they put in front.
    for other in others:
        if plan.barcode and other.barcode and int(other.barcode) == int(plan.barcode):
            raise BadInput.at("barcode", f"{other.name} already has that barcode.")
