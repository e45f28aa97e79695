"""These are the Put it right page and the fallback ball sheets."""

from typing import get_args

from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from floor.calling.selectors.fallback_sheets import sheet_games, sheet_pots
from floor.calling.selectors.prize_balls import prize_balls_drawn
from floor.closing.views.choosing import chosen_session, session_options
from floor.live.selectors.board import Board
from games.models import Game, Perm
from games.plans import Colour
from games.rules.record import label
from games.selectors.play import game_in_play
from hall.staff.roles import CALLER, CHAIRPERSON, MANAGER
from hall.web.pages import page, signed_in
from sessions.models import BingoSession
from sessions.selectors.sessions import get_session
from verification.claims.models import Closing
from verification.claims.selectors.claims import closing_states
from verification.disputes.selectors import dispute_state, disputes
from verification.prizes.models.prizes import Prize
from verification.rulings.selectors.evidence import may_have_changed
from verification.rulings.selectors.hindsight import is_played_again, open_again
from verification.rulings.selectors.ruling_words import describe_ruling
from verification.rulings.selectors.rulings import NewRuling
from verification.rulings.shapes import GameRuling

COLOURS = [(colour, colour.capitalize()) for colour in get_args(Colour) if colour]


def _played(session: BingoSession) -> list[dict[str, object]]:
    """Return a row for each close in the session, the latest first."""
    closings = closing_states(Closing.objects.filter(part__game__session=session), session.rules)
    games = session.games.prefetch_related("parts", "papers")
    by_part = {part.id: game for game in games for part in game.parts.all()}
    faces = {part.id: part.faces for game in games for part in game.parts.all()}
    undone = Closing.objects.filter(part__game__session=session).exclude(undone_at=None)
    played_again = {closing.id for closing in undone if is_played_again(closing)}
    paid = Prize.objects.filter(session=session, status=Prize.Status.PAID)
    paid_cents = dict(paid.order_by().values_list("closing").annotate(Sum("amount_cents")))
    return [
        {
            "played_again": closing.id in played_again,
            "paid_cents": paid_cents.get(closing.id, 0),
            "game": game,
            "closing": closing,
            "winners": [claim for claim in closing.claims if claim.status == "valid"],
            "bad_cards": [claim for claim in closing.claims if claim.bad_card],
            "drawn": [(ball, label(ball)) for ball in game.drawn],
            "no_perm": [each.product for each in game.papers.all() if not each.perm_id],
            "more_faces": [f"more_faces.{place}" for place in range(faces[closing.part_id] - 1)],
            "papers": [(paper.product, paper.product_name) for paper in game.papers.all()],
        }
        for closing in reversed(closings)
        if (game := by_part[closing.part_id])
    ]


def _rulings(session: BingoSession) -> list[GameRuling]:
    """Return the new rulings that wait for a manager."""
    games = [game for game in session.games.filter(turn__gt=0) if may_have_changed(game)]
    rulings = [describe_ruling(NewRuling(game)) for game in games]
    return [ruling for ruling in rulings if ruling.closes]


@page("put-right/", MANAGER, CHAIRPERSON, CALLER, menu=("Tonight", "Put it right", 60))
def put_right(request: HttpRequest) -> HttpResponse:
    staff = signed_in(request)
    session = chosen_session(request)
    context: dict[str, object] = {"session": session}
    if session:
        unfinished = session.games.filter(status__in=Game.UNFINISHED)
        shown = disputes().filter(closing__part__game__session=session) | disputes().filter(
            ruled_at=None
        )
        corrects_indicators = staff.holds(MANAGER) and not session.rules.software_draw
        context |= {
            "sessions": session_options(session),
            "played": _played(session),
            "rulings": _rulings(session),
            "indicators": session.pot_plays.exclude(indicator=None) if corrects_indicators else [],
            "prize_balls": prize_balls_drawn(session) if corrects_indicators else [],
            "may_apply": staff.holds(MANAGER, CALLER),
            "may_correct": staff.holds(MANAGER) or (staff.holds(CALLER) and session.is_open),
            "reopened": open_again(session),
            "in_play": game_in_play(),
            "unfinished": unfinished.prefetch_related("papers__perm"),
            "disputes": [dispute_state(each) for each in shown],
            "perms": [(name, name) for name in Perm.objects.values_list("name", flat=True)],
            "colours": COLOURS,
            "may_call": staff.holds(MANAGER, CALLER) and session.is_open,
            "may_rule": staff.holds(MANAGER, CHAIRPERSON),
        }
    return render(request, "floor/calling/put_right.html", context)


@page("put-right/<int:session_id>/ball-sheets/", MANAGER, CHAIRPERSON, CALLER)
def ball_sheets(request: HttpRequest, session_id: int) -> HttpResponse:
    """Show the ball sheets, which are printed before play so that it can go on by hand."""
    board = Board(get_session(session_id))
    context = {"session": board.session, "games": sheet_games(board), "pots": sheet_pots(board)}
    return render(request, "floor/calling/ball_sheets.html", context)
