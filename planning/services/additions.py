"""These services make the products and pots that a draft's games need, as the draft is saved."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from hall.setup_review import reviewed
from hall.staff.models import Staff
from planning.selectors.catalogue import current_price_lists, plan_of
from planning.services.prices import edit_price_list
from planning.services.products import edit_product
from planning.shapes.catalogue import PriceListDraft, ProductDraft
from planning.shapes.programs import Additions, GameDraft
from progressives.services.pots import define_pot
from progressives.shapes.pots import PotDefinition
from sessions.plans import PriceListPlan
from sessions.selectors.schedule import business_date_now


@reviewed()
def make_additions(
    actor: Staff | None, wanted: Additions, games: Sequence[GameDraft]
) -> tuple[tuple[GameDraft, ...], dict[str, int]]:
    """Call this inside a command. Return the games under the lasting codes, and the new prices."""
    products, pots, prices_cents = {}, {}, {}
    for product in wanted.new_products:
        draft = ProductDraft.model_validate(product.model_dump(exclude={"price_cents"}))
        products[product.code] = edit_product(actor=actor, draft=draft).code
        prices_cents[products[product.code]] = product.price_cents
    for pot in wanted.new_pots:
        settings = pot.model_dump(exclude={"code"}) | {
            "product": products.get(pot.product or "", pot.product),
            "more_products": _renamed(pot.more_products, products),
        }
        pots[pot.code] = define_pot(actor=actor, definition=PotDefinition(**settings)).code
    return tuple(_with_codes(game, products, pots) for game in games), prices_cents


def _renamed(codes: Iterable[str], lasting: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(lasting.get(code, code) for code in codes)


def _with_codes(game: GameDraft, products: Mapping[str, str], pots: Mapping[str, str]) -> GameDraft:
    papers = tuple(
        paper.model_copy(update={"product": products.get(paper.product, paper.product)})
        for paper in game.papers
    )
    parts = tuple(
        part.model_copy(
            update={
                "pot": pots.get(part.pot or "", part.pot),
                "skips_pots": _renamed(part.skips_pots, pots),
                "spares_pots": _renamed(part.spares_pots, pots),
            }
        )
        for part in game.parts
    )
    lucky_pots = _renamed(game.lucky_pots, pots)
    return game.model_copy(update={"papers": papers, "parts": parts, "lucky_pots": lucky_pots})


def put_on_sale(
    actor: Staff | None, prices_cents: dict[str, int], session_type: str, day: date | None
) -> None:
    """Add prices to the list that is in force on this day, or start that session's first list."""
    held = current_price_lists(day).get(session_type)
    facts = {"session_type": session_type, "starts_on": business_date_now()}
    old = plan_of(PriceListPlan, held).model_dump() if held else facts
    prices = {**(held.prices_cents if held else {}), **prices_cents}
    draft = PriceListDraft.model_validate({**old, "prices_cents": prices})
    edit_price_list(actor=actor, draft=draft, price_list_id=held.id if held else None)
