"""These selectors read programs for the editor, and review them."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import date

from core.errors import BadInput, find
from core.naming import code_for
from core.versions import version_of
from games.models import Pattern, Perm, Program
from games.plans import ProgramPlan
from games.rules.linking import linked_products, program_under, unsellable
from games.rules.patterns import numbers_in
from games.selectors.linking import links_for
from games.selectors.programs import programs_to_come
from games.timing import Timing
from hall.details.selectors.hall import the_hall
from planning.rules.board import board_of
from planning.rules.game_checks import unknown_names
from planning.rules.hall_setup import HallSetup, PricedType
from planning.rules.program_checks import check_program
from planning.rules.read_back import read_back
from planning.selectors.catalogue import current_price_lists, products_by_code
from planning.shapes.programs import (
    Additions,
    ProgramDraft,
    ProgramReview,
    RuleInWords,
    SavedProgram,
)
from progressives.models import Pot
from sessions.models import PriceList, SessionType


def get_program(code: str) -> Program:
    return find(Program.objects.all(), "such program", code=code)


def with_version(plan: ProgramPlan) -> SavedProgram:
    return SavedProgram(**dict(plan), version=version_of(plan))


def saved_timing(code: str | None) -> Timing:
    saved = Program.objects.filter(code=code).first()
    return saved.when if saved else Timing()


def plan_from(draft: ProgramDraft, code: str | None) -> ProgramPlan:
    """Turn a draft into a plan, giving a code to a new program and to each new game."""
    kept = {game.code or "" for game in draft.games}
    codes: list[str] = []
    for game in draft.games:
        fresh = not game.code or game.code in codes
        codes.append(code_for(game.name, {*kept, *codes}) if fresh else game.code or "")
    called = {game.name: each for game, each in zip(draft.games, codes, strict=True)}
    games = []
    for game, each in zip(draft.games, codes, strict=True):
        before = game.precall_before if game.precall_balls else None
        if before and before not in codes:
            before = called.get(before) or code_for(before, codes)
        games.append(game.model_dump() | {"code": each, "precall_before": before})
    return ProgramPlan.model_validate(
        {
            "code": code or code_for(draft.name, {"new", *(p.code for p in Program.objects.all())}),
            "name": draft.name,
            "session_types": tuple(dict.fromkeys(draft.session_types)),
            "when": draft.when or saved_timing(code),
            "games": games,
        }
    )


def packaged_in(prices: PriceList) -> frozenset[str]:
    return frozenset(code for package in prices.packages for code in package["items"])


def _priced_types(day: date | None, unsold: Collection[str]) -> dict[str, PricedType]:
    lists, found = current_price_lists(day), {}
    for kind in SessionType.objects.all():
        found[kind.code] = PricedType(kind.code, kind.name, {})
        if prices := lists.get(kind.code):
            sold = {c: cents for c, cents in prices.prices_cents.items() if c not in unsold}
            found[kind.code] = PricedType(kind.code, kind.name, sold, packaged_in(prices))
    return found


def setup_for(programs: Iterable[ProgramPlan], day: date | None = None) -> HallSetup:
    games = [game for plan in programs for game in plan.games]
    links, pots = links_for(games), list(Pot.objects.all())
    patterns = Pattern.objects.filter(name__in={p.pattern for game in games for p in game.parts})
    ways = {each.name: each.ways for each in patterns}
    ways |= {link.pattern: link.ways for link in links.values()}
    return HallSetup(
        products=products_by_code(),
        dual_perms=dict(Perm.objects.values_list("name", "dual")),
        pattern_sizes={name: min(map(numbers_in, each)) for name, each in ways.items()},
        pots={pot.code: pot.plan for pot in pots},
        retired_pots=frozenset(pot.code for pot in pots if pot.retired),
        priced_types=_priced_types(day, unsellable(links, games)),
        rules=the_hall().rules,
        pattern_ways=ways,
        programs=programs_to_come(),
        links=links,
    )


def _at_link_terms(setup: HallSetup, plan: ProgramPlan) -> HallSetup:
    """Return the set-up as it will be once this draft's linked paper has its links' terms."""
    links = {
        product: setup.links[code]
        for product, code in linked_products(plan.games).items()
        if code in setup.links
    }
    products = dict(setup.products)
    for code in links.keys() & products.keys():
        products[code] = products[code].model_copy(update={"faces_per_page": links[code].faces})
    priced_types = {}
    for code, kind in setup.priced_types.items():
        prices = {each: links[each].price_cents for each in links if each in kind.prices_cents}
        priced_types[code] = replace(kind, prices_cents={**kind.prices_cents, **prices})
    return replace(setup, products=products, priced_types=priced_types)


def with_additions(setup: HallSetup, wanted: Additions, sold_at: Iterable[str]) -> HallSetup:
    """Return the set-up as it will be once a draft's new products and pots have been made."""
    prices_cents = {product.code: product.price_cents for product in wanted.new_products}
    priced_types = dict(setup.priced_types)
    for code in priced_types.keys() & set(sold_at):
        kind = priced_types[code]
        priced_types[code] = replace(kind, prices_cents={**kind.prices_cents, **prices_cents})
    products = {**setup.products, **{product.code: product for product in wanted.new_products}}
    for pot in wanted.new_pots:
        if unknown := set(pot.products) - products.keys():
            raise BadInput.at("new_pots", f"There is no product “{min(unknown)}”.")
    pots = {**setup.pots, **{pot.code: pot for pot in wanted.new_pots}}
    return replace(setup, products=products, pots=pots, priced_types=priced_types)


def read_backs(plan: ProgramPlan, setup: HallSetup) -> list[list[RuleInWords]]:
    return [
        []
        if any(unknown_names(game, setup))
        else [RuleInWords(rule=rule, example=example) for rule, example in read_back(game, setup)]
        for game in plan.games
    ]


def review_draft(draft: ProgramDraft, code: str | None) -> ProgramReview:
    """Review what the editor holds, and read each game back."""
    plan = plan_from(draft, code)
    setup = with_additions(setup_for([plan], plan.when.starts_on), draft, plan.session_types)
    plan, setup = program_under(setup.links, plan), _at_link_terms(setup, plan)
    found = review_against(plan, setup)
    return found.model_copy(update={"read_backs": read_backs(plan, setup)})


def review(plan: ProgramPlan) -> ProgramReview:
    """Review a program at the prices that will be in force as it starts."""
    return review_against(plan, setup_for([plan], plan.when.starts_on))


def review_against(plan: ProgramPlan, setup: HallSetup) -> ProgramReview:
    return ProgramReview(
        findings=check_program(plan, setup),
        boards=[board_of(plan, each, setup) for each in setup.types_playing(plan)],
    )
