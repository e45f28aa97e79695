"""These selectors read what a runner sees from the floor."""

from datetime import timedelta

from django.db.models import Q, QuerySet

from core import clock
from core.errors import NotAllowed, Refusal, find
from floor.runners.shapes import CheckedFace, CheckedPart
from floor.stage.selectors import session_on_stage, the_stage
from games.models import Game, Perm
from games.rules.part_terms import part_terms
from games.rules.patterns import squares
from games.rules.record import label
from games.selectors.paper import get_face
from games.selectors.play import game_in_play
from hall.staff.models import Staff
from hall.staff.roles import MANAGER
from sales.cash.models.drawers import Drawer
from sales.stock.models.stock import PaperMove
from sales.till.models.floor_sales import FloorReport
from sessions.models import BingoSession
from sessions.selectors.schedule import business_date_now
from verification.prizes.models.prizes import Prize
from verification.prizes.selectors.prizes import all_prizes, waiting_prizes

# A paid prize keeps its place for a while, so that a second tap cannot land on the next one.
PAID_STAYS_FOR = timedelta(minutes=2)


def sessions_for(staff: Staff) -> list[BingoSession]:
    """Return the sessions in which this person may have sales to report, the likeliest first."""
    theirs = Drawer.objects.filter(staff=staff)
    yesterday = business_date_now() - timedelta(days=1)
    lately = Q(id__in=theirs.values("session_id"), business_date__gte=yesterday)
    found = list(BingoSession.objects.filter(~Q(status=BingoSession.Status.CLOSED) | lately))
    paper = PaperMove.objects.filter(holder=staff, session__status=BingoSession.Status.OPEN)
    working = {
        *theirs.filter(closed_at=None).values_list("session_id", flat=True),
        *paper.values_list("session_id", flat=True),
    }
    on_stage = session_on_stage(the_stage())
    return sorted(
        found,
        key=lambda each: (bool(each.closed_at), each.id not in working, each != on_stage),
    )


def prizes_to_pay(session: BingoSession) -> QuerySet[Prize]:
    just_paid = Q(payments__at__gte=clock.now() - PAID_STAYS_FOR, status=Prize.Status.PAID)
    return all_prizes().filter(Q(id__in=waiting_prizes()) | just_paid, session=session).distinct()


def floor_reports(session: BingoSession) -> QuerySet[FloorReport]:
    return session.floor_reports.select_related("seller").prefetch_related("lines").order_by("-id")


def report_open_to(staff: Staff, report_id: int) -> FloorReport:
    """Return a report if it is this person's own, or if they are a manager."""
    report = find(FloorReport.objects.all(), "such report", id=report_id)
    if report.seller_id != staff.id and not staff.holds(MANAGER):
        raise NotAllowed("not_yours", "That is someone else's report. Ask a manager.")
    return report


def game_to_report_for(session: BingoSession) -> Game | None:
    """Return the next game whose prizes will be locked. A pre-call locks nothing."""
    return session.games.filter(started_at=None, ended_at=None).first()


def _perm_of(game: Game, product: str | None) -> Perm:
    papers = list(game.papers.select_related("perm"))
    perms = {paper.perm for paper in papers if product in (None, paper.product)}
    if len(perms) != 1:
        choices = [{"product": each.product, "name": each.product_name} for each in papers]
        raise Refusal("which_paper", "Say which paper this face is on.", papers=choices)
    if perm := perms.pop():
        return perm
    raise Refusal("call_back_needed", "This paper has no perm. Read the card back to the caller.")


def look_at_face(number: int, product: str | None) -> CheckedFace:
    """Return how one face stands in the game in play. This makes no claim and leaves no record."""
    game = game_in_play()
    if game is None:
        raise Refusal("not_in_play", "No game is in play, so there is nothing to check it against.")
    face, calls = get_face(_perm_of(game, product), number), game.record.calls
    verdicts = [(part, part.check_face(face, calls)) for part in game.parts.all()]
    covered = game.record.covered
    return CheckedFace(
        game=game.name,
        colour=game.colour,
        number=number,
        squares=[list(held) for held in face],
        called=[ball for held in face for ball in held if ball in covered],
        parts=[
            CheckedPart(
                pattern=" · ".join([part.pattern, *part_terms(part.faces, 0)]),
                complete=not verdict.missing,
                way=verdict.way,
                missing=verdict.missing,
                needs=["/".join(map(label, face[square])) for square in squares(verdict.missing)],
            )
            for part, verdict in verdicts
            if part.closed_at is None
        ],
    )
