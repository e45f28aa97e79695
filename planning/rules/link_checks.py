"""These checks keep a linked game the same in every hall: one pattern, one price, no extras."""

from collections.abc import Iterable

from core.money import WHOLE_BP, spoken_dollars
from core.words import listed
from games.plans import GamePlan, ProgramPlan
from games.rules.faces import LETTERS
from planning.rules.hall_setup import Findings, HallSetup, error
from sessions.plans import ProductPlan

# The editor refuses these. A program that has one still imports, and its sessions open.
LINK_LEFT, OFF_LINK_TERMS = "link_left", "off_link_terms"


def check_linked_game(game: GamePlan, setup: HallSetup) -> Findings:
    if game.link not in setup.links:
        yield error(
            LINK_LEFT,
            "This hall is not in its link, so it is neither sold nor played. "
            "Join the link, or remove the game.",
        )
    if extras := _extras(game):
        message = f"Every hall plays a linked game alike, so it cannot have {listed(extras)}."
        yield error("cannot_be_linked", message)
    if any(not paper.perm or setup.is_dual(paper) for paper in game.papers):
        yield error(
            "linked_paper",
            "Every hall is shown its winning faces, so choose a perm with one number a square.",
        )
    for product in (setup.products[paper.product] for paper in game.papers):
        yield from _product(product, setup)
        yield from _terms(product, game, setup)


def _extras(game: GamePlan) -> list[str]:
    part = game.parts[0]
    has = {
        "more than one part": game.parts[1:],
        "wild numbers": game.wild_ball,
        "free numbers": game.free_numbers,
        "letters left out": game.letters != LETTERS,
        "a pre-call": game.precall_balls,
        "bonus balls": game.bonuses,
        "side prizes": game.side_prizes,
        "a pot of this hall's": game.lucky_pots or part.pot or part.must_go,
        "a mock prize": game.mock,
        "a pattern on several faces": part.faces > 1,
        "a second bingo": part.second_bingo_cents or part.second_bingo_bp,
        "a guarantee": part.prize.amount_cents or part.special_event_cents,
    }
    return [words for words, found in has.items() if found]


def _product(product: ProductPlan, setup: HallSetup) -> Findings:
    selling = [kind for kind in setup.priced_types.values() if product.code in kind.packaged]
    fed = [pot for pot in setup.pots.values() if pot.code not in setup.retired_pots]
    faults = {
        "be anything but a special": product.kind != "special",
        "be in a package": selling,
        "cost less after the first": product.later_price_cents is not None,
        "be traded in": product.trade_in_cents is not None,
        "have a pay level": product.pay_level_bp != WHOLE_BP or product.minimum_payout_cents,
        "feed a pot of this hall's": any(product.code in pot.products for pot in fed),
    }
    for fault in (words for words, found in faults.items() if found):
        yield error("linked_product", f"{product.name} is a link's paper, so it cannot {fault}.")


def _terms(product: ProductPlan, game: GamePlan, setup: HallSetup) -> Findings:
    if (link := setup.links.get(game.link)) is None:
        return
    prices = {kind.prices_cents.get(product.code) for kind in setup.priced_types.values()}
    if prices - {None, link.price_cents} or product.faces_per_page != link.faces:
        yield error(
            OFF_LINK_TERMS,
            f"The link “{link.name}” sells {product.name} as {link.faces} ON for "
            f"{spoken_dollars(link.price_cents)} in every hall. Only its host can change that.",
        )


def check_linked_paper(program: ProgramPlan, setup: HallSetup) -> Findings:
    """Refuse a link's paper in another game. Other programs may use it for the same link."""
    others = [game for each in setup.programs if each.code != program.code for game in each.games]
    for place, game in enumerate(program.games):
        rivals = [each for each in program.games if each is not game and game.link]
        rivals += [each for each in others if each.link != game.link]
        for product, rival in _shared(game, rivals):
            message = (
                f"{game.name}: {setup.products[product].name} also plays in {rival.name}. "
                "A linked game needs paper of its own."
            )
            yield error("linked_paper_shared", message, place)


def _shared(game: GamePlan, rivals: Iterable[GamePlan]) -> list[tuple[str, GamePlan]]:
    """Return each product of this game that one of these also plays, with the first that does."""
    own = {paper.product for paper in game.papers}
    found: dict[str, GamePlan] = {}
    for rival in rivals:
        for product in own.intersection(paper.product for paper in rival.papers):
            found.setdefault(product, rival)
    return list(found.items())
