"""These selectors read what an open session sells and plays, and check changes to it."""

from dataclasses import replace

from core.errors import BadInput
from core.money import dollars
from core.versions import version_of
from games.models import Game
from games.plans import ProgramPlan
from games.rules.linking import game_under, linked_products
from games.selectors.linking import links_for
from games.selectors.programs import games_planned_for
from planning.rules.amendments import Lineup, breaks_a_link, repriced
from planning.rules.hall_setup import Finding, HallSetup, PricedType, error
from planning.rules.link_checks import LINK_LEFT, OFF_LINK_TERMS
from planning.rules.share_checks import SHARES_OVER_SALES
from planning.selectors.catalogue import plans_of
from planning.selectors.programs import (
    plan_from,
    read_backs,
    review_against,
    setup_for,
    with_additions,
)
from planning.shapes.amendments import ProgramOfSession, SessionChanges
from planning.shapes.programs import ProgramDraft, ProgramReview
from sessions.models import BingoSession, Product
from sessions.plans import ProductPlan


def lineup_of(session: BingoSession) -> Lineup:
    prices = dict(session.offers.values_list("code", "price_cents"))
    return Lineup(prices, session.packages, games_planned_for(session))


def started_games(session: BingoSession, lineup: Lineup) -> list[str]:
    """Return the codes of the games that have been begun, pre-called or given up."""
    begun = session.games.exclude(status=Game.Status.WAITING)
    planned = begun.filter(code__in=[game.code for game in lineup.games])
    return list(planned.values_list("code", flat=True))


def lineup_version(session: BingoSession) -> str:
    return version_of(session.id, session.amendment_count)


def program_of(session: BingoSession) -> ProgramOfSession:
    lineup = lineup_of(session)
    return ProgramOfSession(
        version=lineup_version(session),
        games=list(lineup.games),
        started=started_games(session, lineup),
        prices_cents=dict(lineup.prices_cents),
        packages=list(lineup.packages),
    )


def product_names(session: BingoSession) -> dict[str, str]:
    """Name every product, as the session does if it sells it."""
    names = dict(Product.objects.values_list("code", "name"))
    return names | dict(session.offers.values_list("code", "name"))


def changed(session: BingoSession, lineup: Lineup, changes: SessionChanges) -> Lineup:
    names = product_names(session)
    if unknown := changes.prices_cents.keys() - names.keys():
        raise BadInput.at("prices_cents", f"There is no product “{min(unknown)}”.")
    wanted = changes.package_prices_cents
    if unknown := wanted.keys() - {package.code for package in lineup.packages}:
        raise BadInput.at("package_prices_cents", f"There is no package “{min(unknown)}”.")
    prices = {**lineup.prices_cents, **changes.prices_cents}
    packages = [repriced(p, wanted.get(p.code, p.price_cents), prices) for p in lineup.packages]
    for package in packages:
        if wanted.get(package.code, 0) > package.price_cents:
            message = f"{package.name} cannot cost more than the {dollars(package.price_cents)} "
            raise BadInput.at("package_prices_cents", f"{message}that its items do singly.")
    games = lineup.games
    if changes.games is not None:
        games = plan_from(ProgramDraft(name=session.name, games=changes.games), "session").games
    # A linked game that is being added takes its link's terms. One that is in keeps those it has.
    known = {game.code for game in lineup.games}
    added = [game for game in games if game.code not in known]
    links = links_for(added)
    games = [game if game.code in known else game_under(links, game) for game in games]
    for product, link in linked_products(added).items():
        if link in links and product in names:
            prices[product] = links[link].price_cents
    return Lineup(prices, packages, games)


def as_program(session: BingoSession, lineup: Lineup) -> ProgramPlan:
    kinds = (session.session_type.code,)
    return ProgramPlan(
        code="session", name=session.name, session_types=kinds, games=tuple(lineup.games)
    )


def _setup_of(session: BingoSession, lineup: Lineup) -> HallSetup:
    """Return the hall's set-up, with the session's own copies wherever it has them."""
    setup, kind = setup_for([as_program(session, lineup)]), session.session_type.code
    offers = {plan.code: plan for plan in plans_of(ProductPlan, session.offers.all())}
    pots = {play.plan.code: play.plan for play in session.pot_plays.all()}
    packaged = frozenset(code for package in lineup.packages for code in package.items)
    return replace(
        setup,
        products={**setup.products, **offers},
        pots={**setup.pots, **pots},
        retired_pots=setup.retired_pots.difference(pots),
        priced_types={kind: PricedType(kind, session.name, lineup.prices_cents, packaged)},
        rules=session.rules,
        programs=(),
    )


def review_changes(session: BingoSession, changes: SessionChanges) -> ProgramReview:
    """Review what the editor holds, and read each game back."""
    lineup = changed(session, lineup_of(session), changes)
    setup = with_additions(_setup_of(session, lineup), changes, [session.session_type.code])
    priced = replace(
        lineup, prices_cents=setup.priced_types[session.session_type.code].prices_cents
    )
    found = _review(session, priced, setup)
    return found.model_copy(update={"read_backs": read_backs(as_program(session, lineup), setup)})


def review_lineup(session: BingoSession, lineup: Lineup) -> ProgramReview:
    """Make the program editor's checks, at the session's own prices, pots and rules."""
    return _review(session, lineup, _setup_of(session, lineup))


def _review(session: BingoSession, lineup: Lineup, setup: HallSetup) -> ProgramReview:
    started = started_games(session, lineup)
    review = review_against(as_program(session, lineup), setup)
    unpriced = [
        error("no_price", f"{game.name}: Give {setup.products[code].name} a price.", place)
        for place, game in enumerate(lineup.games)
        for code in (paper.product for paper in game.papers)
        if code in setup.products and code not in lineup.prices_cents
    ]
    # Once a pre-call has been made, the game that it came before no longer matters.
    made = {place for place, game in enumerate(lineup.games) if game.code in started}
    findings = [f for f in review.findings if not (f.code == "precall_too_late" and f.game in made)]
    findings = _with_links_kept(session, lineup, findings)
    if any(f.code == SHARES_OVER_SALES for f in findings):
        # Shares that the session opened with must not block an amendment to something else.
        held = review_against(as_program(session, lineup_of(session)), setup).findings
        known = {f.message for f in held if f.code == SHARES_OVER_SALES}
        findings = [f for f in findings if f.message not in known]
    return ProgramReview(findings=[*unpriced, *findings], boards=review.boards)


def _with_links_kept(
    session: BingoSession, lineup: Lineup, findings: list[Finding]
) -> list[Finding]:
    """Hold the session's linked games to the terms that they have, whatever their links' now."""
    before = lineup_of(session)
    codes = {game.code for game in before.games}
    held = {place for place, game in enumerate(lineup.games) if game.code in codes}
    kept = [f for f in findings if not (f.code in (LINK_LEFT, OFF_LINK_TERMS) and f.game in held)]
    broken = breaks_a_link(before, lineup)
    return [error("link_broken", broken), *kept] if broken else kept
