"""These services copy a link's terms into the hall's set-up, and into a session's offers."""

from collections.abc import Iterable

from core.commands import note
from games.models import Game, Program
from games.plans import GamePlan
from games.rules.linking import Links, game_under, linked_products
from games.selectors.linking import link_plans, links_for
from sessions.models import BingoSession, PriceList, Product


def follow_links() -> None:
    """Give every linked game, and its product, the terms that its link has now.

    Call this inside a command, whenever the terms or the programs have changed.
    """
    programs = {program: program.game_plans for program in Program.objects.all()}
    games = [game for plans in programs.values() for game in plans]
    links = links_for(games)
    for program, plans in programs.items():
        if (followed := [game_under(links, plan) for plan in plans]) != plans:
            program.games = [plan.model_dump(mode="json") for plan in followed]
            program.save()
    for product, code in linked_products(games).items():
        if link := links.get(code):
            Product.objects.filter(code=product).update(faces_per_page=link.faces)
            _reprice(product, link.price_cents)


def follow_new_terms(code: str) -> None:
    """Give a link's new terms to the set-up, and to its games that have yet to start.

    A member can have one of those, because it may open its session before the host does.
    """
    follow_links()
    waiting = Game.objects.filter(link=code, status=Game.Status.WAITING)
    for game in waiting.select_related("session__program"):
        links, session, copy = link_plans(), game.session, game.session.program
        if code not in links:
            return
        plans = [game_under(links, e) if e.code == game.code else e for e in copy.game_plans]
        [plan] = [each for each in plans if each.code == game.code]
        copy.games = [each.model_dump(mode="json") for each in plans]
        copy.save()
        game.parts.update(
            pattern=plan.parts[0].pattern,
            ways=list(links[code].ways),
            frozen_prize=plan.parts[0].prize.model_dump(mode="json", exclude_defaults=True),
        )
        offer_at_link_terms(session, links, [plan])
        session.amendment_count += 1  # The tills and devices then fetch the prices again.
        session.save(update_fields=["amendment_count"])
        note(session_id=session.id, new_terms_for=game.name)


def _reprice(product: str, cents: int) -> None:
    for prices in PriceList.objects.filter(prices_cents__has_key=product):
        packaged = any(product in package["items"] for package in prices.packages)
        if prices.prices_cents[product] != cents and not packaged:
            note(linked_product=product, linked_price_cents=cents)
            prices.prices_cents[product] = cents
            prices.save()


def offer_at_link_terms(session: BingoSession, links: Links, games: Iterable[GamePlan]) -> None:
    """Sell these games' paper at their links' terms, and none for a link that the hall has left."""
    for product, code in linked_products(games).items():
        offers = session.offers.filter(code=product)
        if link := links.get(code):
            offers.update(price_cents=link.price_cents, faces_per_page=link.faces)
        else:
            offers.delete()
