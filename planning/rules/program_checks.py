"""These rules find a program's mistakes: in each game, between games, and in what is sold."""

from dataclasses import replace

from core.words import listed
from games.plans import GamePlan, ProgramPlan
from games.prizes.side import KingOrQueen
from planning.rules.game_checks import GAME_CHECKS, unknown_names
from planning.rules.hall_setup import Finding, Findings, HallSetup, PricedType, error, warning
from planning.rules.link_checks import check_linked_game, check_linked_paper
from planning.rules.share_checks import check_shares
from progressives.rules.plan import PotPlan
from sessions.plans import ProductPlan

Placed = list[tuple[int, GamePlan]]


def check_program(program: ProgramPlan, setup: HallSetup) -> list[Finding]:
    """List a program's errors and then its warnings.

    Nothing else is checked while a game names something that does not exist.
    """
    games = list(enumerate(program.games))
    found = [_in(place, game, each) for place, game in games for each in unknown_names(game, setup)]
    if not found:
        found = [
            _in(place, game, each)
            for place, game in games
            for check in ([check_linked_game] if game.link else GAME_CHECKS)
            for each in check(game, setup)
        ]
        found += [
            _in(place, game, each) for place, game in games for each in _at_the_cap(game, setup)
        ]
        found += [*_between_games(games), *_sessions(program, setup)]
        found += check_linked_paper(program, setup)
        priced_types = setup.types_playing(program)
        for priced_type in priced_types:
            played = [(place, game) for place, game in games if priced_type.plays(game)]
            found += [*_pots(played, priced_type, setup), *_sales(played, priced_type, setup)]
            found += check_shares(played, priced_type, setup)
        if not priced_types:
            found += [*_pots(games, None, setup), *check_shares(games, None, setup)]
    return sorted(dict.fromkeys(found), key=lambda each: each.level)


def _in(place: int, game: GamePlan, finding: Finding) -> Finding:
    return replace(finding, game=place, message=f"{game.name}: {finding.message}")


def _at_the_cap(game: GamePlan, setup: HallSetup) -> Findings:
    """Find the errors that the game has only once its pots' consolations at the cap are paid."""
    prizes = {pot.code: pot.capped_consolation for pot in setup.pots_in(game, None)}
    if game.link or not any(prizes.values()):
        return
    parts = [p.model_copy(update={"prize": prizes.get(p.pot or "") or p.prize}) for p in game.parts]
    capped = game.model_copy(update={"parts": tuple(parts)})
    for check in GAME_CHECKS:
        usual = list(check(game, setup))
        for finding in check(capped, setup):
            if finding.level == "error" and finding not in usual:
                yield replace(finding, message=f"At the pot's cap: {finding.message}")


def _between_games(games: Placed) -> Findings:
    if not games:
        yield error("no_games", "A program needs at least one game.")
    for place, game in games:
        earlier = [other for _, other in games[:place]]
        if any(other.name.casefold() == game.name.casefold() for other in earlier):
            yield error("name_repeated", f"Two games are called {game.name}. Rename one.", place)
        if not earlier and any(isinstance(each, KingOrQueen) for each in game.side_prizes):
            message = f"{game.name}: No game comes before it, so it has no King or Queen to pay."
            yield warning("idle_side_prize", message, place)
        if game.precall_balls and game.precall_before not in {
            *(other.code for other in (*earlier, game)),
            None,
        }:
            message = f"{game.name}: Its pre-call must come before a game that is earlier than it."
            yield error("precall_too_late", message, place)
        products = {paper.product for paper in game.papers}
        for other in earlier:
            same_book = products & {paper.product for paper in other.papers}
            if same_book and game.colour and game.colour == other.colour:
                message = f"{other.name} and {game.name} are both {game.colour}, in the same book."
                yield warning("colour_repeated", message, place)


def _shared_days(program: ProgramPlan, priced_type: PricedType, setup: HallSetup) -> Findings:
    for other in setup.programs:
        if other.code == program.code or priced_type.code not in other.session_types:
            continue
        if other.when == program.when:
            message = f"{priced_type.name} will play this in place of “{other.name}”."
            yield warning("replaces_program", message)
        elif other.when.ties_with(program.when):
            message = (
                f"{priced_type.name} already plays “{other.name}” {other.when.words()}. "
                "Take the days that they share off one, or start one on a later date."
            )
            yield error("programs_clash", message)


def _sessions(program: ProgramPlan, setup: HallSetup) -> Findings:
    if not program.session_types:
        yield warning("not_in_use", "No session plays this program yet.")
    for code in program.session_types:
        priced_type = setup.priced_types.get(code)
        if priced_type is None:
            yield error("unknown_name", f"There is no session “{code}”.")
        elif not priced_type.prices_cents:
            yield warning("no_prices", f"{priced_type.name} has no prices yet.")
        if priced_type:
            yield from _shared_days(program, priced_type, setup)
    priced_types = setup.types_playing(program)
    idle = [
        game.name for game in program.games if not any(each.plays(game) for each in priced_types)
    ]
    if priced_types and idle:
        where = listed([each.name for each in priced_types])
        sell = "sell" if len(priced_types) > 1 else "sells"
        them = "them" if len(idle) > 1 else "it"
        message = f"Not played, as {where} {sell} no paper for {them}: {listed(idle)}."
        yield warning("game_not_sold", message)


def _pots(played: Placed, priced_type: PricedType | None, setup: HallSetup) -> Findings:
    carried = [(place, game, setup.pots_in(game, priced_type)) for place, game in played]
    for pot in setup.pots.values():
        games = [(place, game) for place, game, pots in carried if pot in pots]
        if not games:
            continue
        last, names = games[-1][0], listed([game.name for _, game in games])
        marked = [
            place
            for place, game in games
            for part in game.parts
            if part.is_must_go_part_of(pot.code)
        ]
        yield from _sold_after_lock(pot, games[0], played, setup)
        if not pot.lucky and games[1:]:
            yield error("pot_on_two_parts", f"The {pot.name} pot is on {names}. Keep one.", last)
        elif pot.lucky and pot.can_be_must_go and not marked:
            message = f"The {pot.name} pot has no MUST GO part. Mark one in {games[-1][1].name}."
            yield error("must_go_missing", message, last)
        elif pot.lucky and marked[1:]:
            message = f"The {pot.name} pot has more than one MUST GO part. It goes on the first."
            yield warning("must_go_repeated", message, marked[-1])


def _sold_after_lock(
    pot: PotPlan, first: tuple[int, GamePlan], played: Placed, setup: HallSetup
) -> Findings:
    place, game = first
    later = {paper.product for at, each in played if at > place for paper in each.papers}
    fed_by = pot.products if pot.growing.follows_sales else []
    if names := [setup.products[code].name for code in fed_by if code in later - {pot.ticket}]:
        message = (
            f"The {pot.name} pot is fixed as {game.name} starts, so later sales of "
            f"{listed(names)} go to its next prize, and not to that session's."
        )
        yield warning("sold_after_lock", message, place)


def _never_on_sale(played: Placed, sold: list[ProductPlan]) -> Findings:
    """Warn of a product that would not go on sale until its last game had taken it off again."""
    for product in sold:
        opens = [place for place, game in played if game.code == product.on_sale_from]
        its = [place for place, game in played for p in game.papers if p.product == product.code]
        if opens and its and opens[0] >= its[-1]:
            message = f"{product.name} goes on sale too late for its last game. See Products."
            yield warning("never_on_sale", message, opens[0])


def _needs_unsold(sold: list[ProductPlan], priced_type: PricedType, setup: HallSetup) -> Findings:
    for product in sold:
        lacking = [n.product for n in product.needs if n.product not in priced_type.prices_cents]
        if names := [setup.products[code].name for code in lacking]:
            message = (
                f"{priced_type.name} does not sell {listed(names)}, so nobody can buy "
                f"{product.name} there. See Products."
            )
            yield warning("need_not_sold", message)


def _sales(played: Placed, priced_type: PricedType, setup: HallSetup) -> Findings:
    sold = [product for code, product in setup.products.items() if code in priced_type.prices_cents]
    pots = [pot for _, game in played for pot in setup.pots_in(game, priced_type)]
    used = {paper.product for _, game in played for paper in game.papers}
    used |= {pot.ticket for pot in pots if pot.ticket}
    unused = [product for product in sold if product.code not in used and product.kind != "goods"]
    if idle := [product.name for product in unused if product.kind != "ticket"]:
        message = (
            f"{priced_type.name} prices {listed(idle)} with no game. Add one, or it cannot sell."
        )
        yield warning("product_without_game", message)
    for ticket in (product for product in unused if product.kind == "ticket"):
        message = (
            f"{ticket.name} enters no pot at {priced_type.name}. Once this is saved, give it a "
            "lucky-number pot under Pots, and mark that pot's games."
        )
        yield warning("ticket_without_pot", message)
    yield from _never_on_sale(played, sold)
    yield from _needs_unsold(sold, priced_type, setup)
    has_book = any(product.kind == "regular_book" for product in sold)
    if not has_book and (needy := [product.name for product in sold if product.needs_book]):
        message = (
            f"{priced_type.name} sells no regular book, but {listed(needy)} cannot go without one."
        )
        yield warning("no_regular_book", message)
    for place, game in played:
        if any(part.prize.follows_attendance for part in game.parts) and not has_book:
            message = f"Attendance counts regular books, and {priced_type.name} sells none."
            yield _in(place, game, warning("no_attendance", message))
        is_free = not any(priced_type.prices_cents.get(paper.product) for paper in game.papers)
        if is_free and any(part.prize.follows_sales for part in game.parts):
            message = f"Its paper is free at {priced_type.name}, so there are no sales to share."
            yield _in(place, game, warning("share_of_nothing", message))
        named = {*game.lucky_pots, *(part.pot for part in game.parts if part.pot)}
        for code in () if game.mock else sorted(named - setup.retired_pots):
            if (pot := setup.pots[code]) not in pots:
                why = (
                    "its ticket has no price" if priced_type.feeds(pot) else "the pot leaves it out"
                )
                message = f"{priced_type.name} will not play for the {pot.name} pot: {why}."
                yield warning("pot_not_played", message)
