"""These commands give the practice hall a link with two robot halls, and a game to play on it."""

import secrets
from typing import Literal

from core.commands import command
from core.errors import Refusal
from core.questions import asking
from demo.robots import stock
from demo.robots.crew import Crew
from demo.robots.halls.team import robot_links
from games.models import Game, Pattern, Perm
from games.plans import PaperPlan, PartPlan
from games.prizes import LinkedPrize
from hall.details.selectors.hall import the_hall
from hall.staff.models import Staff
from hall.staff.roles import CASHIER
from links.halls import HOST
from links.joining.messages import Description, ListedHall
from links.joining.models import Link
from links.joining.services.belonging import record_joining
from links.joining.services.hosting import add_hall, define_link
from links.terms import LinkTerms
from planning.selectors.amendments import lineup_of, started_games
from planning.services.amendments import amend_session
from planning.shapes.amendments import NewAmendment
from planning.shapes.programs import GameDraft, NewProduct
from sessions.models import BingoSession, Product

Side = Literal["host", "member"]

TERMS = LinkTerms(
    pattern="Letter X",
    price_cents=2_00,
    faces=3,
    main_bp=8_50,
    pot_bp=5_50,
    in_hall_bp=41_00,
    pot_count=30,
    pot_count_step=1,
)
NAMES: dict[Side, str] = {"host": "Home Link", "member": "Robot Link"}
ROBOT_HALLS = ("Robot Hall North", "Robot Hall South")
ROBOTS_POT_CENTS = 412_50
SHEETS_A_SELLER = 400


@command("practice.linked", urgent=True)
def add_linked_game(*, actor: Staff, crew: Crew, session: BingoSession, side: Side) -> Game:
    """Make a linked game the session's next. The robot manager does it, and is asked nothing."""
    unplayed = session.games.filter(status__in=Game.UNFINISHED).exclude(link="")
    if game := unplayed.first():
        raise Refusal("linked_game_waiting", f"{game.name} is a linked game. Play it first.")
    manager = crew.cast.manager
    links = robot_links().filter(name=NAMES[side])
    link = links.first() or (_host(manager) if side == "host" else _join(manager))
    with asking(None):
        crew.manager.equip_robots(session)
        game = _amend(crew, session, link)
        holders = Staff.objects.filter(id__in=session.paper_moves.values("holder"))
        for seller in holders.filter(drawers__session=session, drawers__closed_at=None).distinct():
            if seller == crew.cast.runner or seller.holds(CASHIER):
                stock.issue(crew.cast, session, seller, {game.products[0]: SHEETS_A_SELLER})
    return game


def _host(manager: Staff) -> Link:
    link = define_link(name=NAMES["host"], terms=TERMS, actor=manager)
    for name in ROBOT_HALLS:
        add_hall(link_id=link.pk, name=name, actor=manager)
    return link


def _join(manager: Staff) -> Link:
    hall, (north, south) = the_hall(), ROBOT_HALLS
    names = enumerate((north, hall.name[:60], south), start=HOST)
    said = Description(
        uid=secrets.token_hex(16),
        name=NAMES["member"],
        terms=TERMS,
        ways=Pattern.objects.get(name=TERMS.pattern).ways,
        province=hall.jurisdiction_code,
        halls=tuple(ListedHall(number=number, name=name) for number, name in names),
        pot_cents=ROBOTS_POT_CENTS,
        pot_count=TERMS.pot_count,
    )
    return record_joining(said=said, number=HOST + 1, actor=manager)


def _amend(crew: Crew, session: BingoSession, link: Link) -> Game:
    lineup, perm = lineup_of(session), Perm.objects.filter(dual=False).first()
    taken = {*session.games.values_list("name", flat=True), *(o.name for o in session.offers.all())}
    # An earlier session's product is used again, unless the link's terms have changed since.
    taken |= {each.name for each in Product.objects.exclude(faces_per_page=link.terms.faces)}
    names = (link.name, *(f"{link.name} {number}" for number in range(2, len(taken) + 2)))
    name = next(each for each in names if each not in taken)
    held = Product.objects.filter(name=name).first()
    paper = NewProduct(
        code=held.code if held else "new",
        name=name,
        faces_per_page=link.terms.faces,
        price_cents=link.terms.price_cents,
    )
    linked = GameDraft(
        name=name,
        papers=(PaperPlan(product=paper.code, perm=perm.name if perm else ""),),
        parts=(PartPlan(pattern=link.terms.pattern, prize=LinkedPrize(link=link.code)),),
    )
    games = [GameDraft.model_validate(each.model_dump()) for each in lineup.games]
    started = started_games(session, lineup)
    to_come = (place for place, game in enumerate(games) if game.code not in started)
    games.insert(next(to_come, len(games)), linked)
    wanted = NewAmendment(
        reason="To practise a linked game.",
        games=tuple(games),
        new_products=() if held else (paper,),
    )
    manager, chairperson = crew.cast.manager, crew.cast.chairperson
    amend_session(actor=manager, approver=chairperson, session_id=session.id, wanted=wanted)
    return session.games.get(name=name)
