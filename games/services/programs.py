"""These services save a program, and copy it into a session."""

from collections.abc import Mapping

from core.commands import command, note
from core.errors import Refusal
from games.models import Game, GamePaper, Part, Perm, Program, ProgramUse
from games.plans import GamePlan, ProgramPlan
from games.selectors.paper import pattern_ways
from hall.staff.models import Staff
from sessions.models import BingoSession
from sessions.selectors.schedule import get_session_type


@command("setup.program_saved")
def save_program(*, actor: Staff | None, plan: ProgramPlan) -> Program:
    """Store a program as it is given. The editors check it first, and so does a session."""
    program, _ = Program.objects.update_or_create(
        code=plan.code, defaults=plan.model_dump(mode="json", include={"name", "games"})
    )
    program.uses.all().delete()
    for code in plan.session_types:
        ProgramUse.objects.update_or_create(
            session_type=get_session_type(code), defaults={"program": program}
        )
    note(program=plan)
    return program


def games_planned_for(session: BingoSession) -> list[GamePlan]:
    """Return the program's games that this session plays: those whose product it sells."""
    program = Program.objects.filter(uses__session_type=session.session_type_id).first()
    sold = set(session.offers.values_list("code", flat=True))
    games = [
        game.model_copy(update={"papers": papers})
        for game in (program.game_plans if program else [])
        if (papers := tuple(paper for paper in game.papers if paper.product in sold))
    ]
    if not games:
        raise Refusal("no_program", f"{session.name} has no games. Give it a program first.")
    return games


def create_games(
    session: BingoSession, plans: list[GamePlan], pot_products: Mapping[str, str]
) -> None:
    """Copy these plans into a session's games, papers and parts.

    `pot_products` maps each pot that the session plays for to the product that feeds it.
    """
    names = dict(session.offers.values_list("code", "name"))
    perms = {perm.name: perm for perm in Perm.objects.all()}
    held_back = list(session.offers.exclude(on_sale_from=None))
    special = session.session_type.special_events.filter(date=session.business_date).exists()
    ways = pattern_ways({part.pattern for plan in plans for part in plan.parts})
    # A game that joins an open session plays for the Gold Balls that have been drawn.
    gold_balls = session.games.values_list("gold_balls", flat=True).first() or []
    games, papers, parts = [], [], []
    for position, plan in enumerate(plans, start=1):
        pots = {} if plan.mock else pot_products
        lucky = [code for code in plan.lucky_pots if code in pots]
        calling, paper = plan.calling(session.rules), plan.papers[0]
        game = Game(
            session=session,
            position=position,
            wild_ball=calling.wild_ball,
            wilds_free=calling.wilds_free,
            free_numbers=plan.free_numbers or "",
            letters=plan.letters,
            day=session.business_date.day,
            precall_before=plan.precall_before or "",
            dual=perms[paper.perm].dual if paper.perm else paper.dual,
            products=[paper.product for paper in plan.papers],
            lucky_pots=lucky,
            bonuses=[each.model_dump(mode="json", exclude_defaults=True) for each in plan.bonuses],
            gold_balls=gold_balls,
            opens=[offer.code for offer in held_back if offer.on_sale_from == plan.code],
            tickets=[pots[code] for code in lucky if pots[code]],
            **plan.model_dump(
                include={"code", "name", "colour", "precall_balls", "mock", "played_on"}
            ),
        )
        games.append(game)
        papers += [
            GamePaper(
                game=game,
                product=each.product,
                product_name=names[each.product],
                perm=perms[each.perm] if each.perm else None,
            )
            for each in plan.papers
        ]
        parts += [
            Part(
                game=game,
                position=place,
                pattern=part.pattern,
                ways=list(ways[part.pattern]),
                frozen_prize=part.prize.at_least(
                    part.special_event_cents if special else 0
                ).model_dump(mode="json", exclude_defaults=True),
                pot=part.pot if part.pot and part.pot in pots else "",
                must_go=part.must_go,
                skips_pots=list(part.skips_pots),
                faces=part.faces,
                second_bingo_cents=part.second_bingo_cents,
            )
            for place, part in enumerate(plan.parts, start=1)
        ]
    Game.objects.bulk_create(games)
    GamePaper.objects.bulk_create(papers)
    Part.objects.bulk_create(parts)
