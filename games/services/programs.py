"""These services save a program, and copy it into a session."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from core.commands import command, note
from core.errors import Refusal
from games.models import Game, GamePaper, Part, Perm, Program, ProgramUse, SessionProgram
from games.plans import GamePlan, ProgramPlan
from games.rules.calendar import program_on
from games.rules.linking import program_under
from games.rules.part_terms import ways_in_play
from games.selectors.linking import links_for
from games.selectors.paper import pattern_ways
from games.selectors.programs import program_due, program_plans
from games.services.linking import offer_at_link_terms
from hall.staff.models import Staff
from sessions.models import BingoSession
from sessions.selectors.schedule import get_session_type


@command("setup.program_saved")
def save_program(*, actor: Staff | None, plan: ProgramPlan) -> Program:
    """Store a program as it is given. The editors check it first, and so does a session.

    It takes its types of session from any program with the same timing. A plan that sets no timing
    keeps the one that was saved.
    """
    fields = plan.model_dump(mode="json", include={"name", "games"})
    if "when" in plan.model_fields_set:
        fields["timing"] = plan.when.model_dump(mode="json", exclude_defaults=True)
    program, _ = Program.objects.update_or_create(code=plan.code, defaults=fields)
    program.uses.all().delete()
    alike = [each.id for each in Program.objects.defer("games") if each.when == program.when]
    for kind in map(get_session_type, dict.fromkeys(plan.session_types)):
        ProgramUse.objects.filter(session_type=kind, program__in=alike).delete()
        ProgramUse.objects.create(session_type=kind, program=program)
    note(program=plan)
    return program


def copy_program(session: BingoSession) -> list[GamePlan]:
    """Give a session its copy of the program for its date, and return the games that it plays."""
    program = program_on(program_plans(), session.session_type.code, session.business_date)
    links = links_for(program.games if program else ())
    offer_at_link_terms(session, links, program.games if program else ())
    program = program_due(session)
    if program is None or not program.games:
        raise Refusal("no_program", f"{session.name} has no games. Give it a program first.")
    program = program_under(links, program)
    SessionProgram.objects.create(
        session=session, **program.model_dump(mode="json", include={"name", "games"})
    )
    note(program=program.code)
    return list(program.games)


def create_games(
    session: BingoSession,
    plans: list[GamePlan],
    pot_products: Mapping[str, str],
    kept_ways: Mapping[str, Sequence[int]] = MappingProxyType({}),
) -> None:
    """Copy these plans into a session's games, papers and parts.

    `pot_products` maps each pot that the session plays for to the product that feeds it.
    `kept_ways` has the patterns that some of the games must keep, by the code of each game.
    """
    names = dict(session.offers.values_list("code", "name"))
    perms = {perm.name: perm for perm in Perm.objects.all()}
    held_back = list(session.offers.exclude(on_sale_from=None))
    special = session.session_type.special_events.filter(date=session.business_date).exists()
    ways = pattern_ways({part.pattern for plan in plans if not plan.link for part in plan.parts})
    links = links_for(plans)
    # An amendment draws no ball again, and a game that it adds plays for the same Gold Balls.
    drawn = list(session.games.values_list("code", "super_ball", "gold_balls"))
    super_balls = {code: ball for code, ball, _ in drawn}
    gold_balls: list[int] = next((balls for _, _, balls in drawn), [])
    games, papers, parts = [], [], []
    for position, plan in enumerate(plans, start=1):
        pots = {} if plan.mock else pot_products
        lucky = [code for code in plan.lucky_pots if code in pots]
        calling, paper = plan.calling(session.rules), plan.papers[0]
        needs_draw = any(part.prize.needs_draw for part in plan.parts)
        link_ways = plan.link and (kept_ways.get(plan.code) or links[plan.link].ways)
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
            link=plan.link,
            lucky_pots=lucky,
            bonuses=[each.model_dump(mode="json", exclude_defaults=True) for each in plan.bonuses],
            gold_balls=gold_balls,
            super_ball=super_balls.get(plan.code) if needs_draw else None,
            side_prizes=[each.model_dump(mode="json") for each in plan.side_prizes],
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
                ways=ways_in_play(link_ways or ways[part.pattern], calling),
                frozen_prize=part.prize.at_least(
                    part.special_event_cents if special else 0
                ).model_dump(mode="json", exclude_defaults=True),
                pot=part.pot if part.pot and part.pot in pots else "",
                must_go=part.must_go,
                spares_pots=list(part.spares_pots),
                skips_pots=list(part.skips_pots),
                faces=part.faces,
                second_bingo_cents=part.second_bingo_cents,
                second_bingo_bp=part.second_bingo_bp,
                second_bingo_least_cents=part.second_bingo_cents,
            )
            for place, part in enumerate(plan.parts, start=1)
        ]
    # A game that is amended keeps its row, which the faces already dealt belong to.
    Game.objects.bulk_create(
        games,
        update_conflicts=True,
        unique_fields=["session", "code"],
        update_fields=[each.name for each in Game._meta.fields if not each.primary_key],
    )
    GamePaper.objects.bulk_create(papers)
    Part.objects.bulk_create(parts)
