"""This module builds the console's state from the public snapshot and what only staff may see."""

from datetime import timedelta
from typing import Any

from core import clock
from core.database.reading import consistent_read
from floor.calling.selectors.play import (
    can_stop_precall,
    equipment_check_due,
    game_state,
    indicators_due,
)
from floor.calling.selectors.prize_balls import prize_balls
from floor.calling.shapes import ProgramGame
from floor.console.rules.calling import ball_words
from floor.console.rules.cues import cue_for
from floor.console.selectors.side_prizes import side_prize_facts
from floor.console.shapes import Console, LateTicket, Paper, Procedure, Situation, UnsoundPart
from floor.live.selectors.board import Board
from floor.live.selectors.snapshot import build_snapshot
from floor.live.shapes import WAYS_SHOWN
from floor.live.snapshot_shape import Snapshot
from floor.stage.selectors import next_game
from floor.stage.side_games import staged_games
from games.models import Game
from hall.provinces.jurisdictions import Jurisdiction
from sales.stock.selectors.braille import loans_in
from sales.stock.selectors.paper_flags import paper_flags
from sales.stock.selectors.stock import serials_for
from sales.till.selectors.floor_sales import yet_to_report
from sessions.models import BingoSession
from sessions.models.catalogue import ProductKind
from sessions.selectors.schedule import business_date_now
from sessions.selectors.sessions import open_sessions, schedule_with_sessions
from sessions.shapes.sessions import ScheduledSession
from verification.claims.models import Claim
from verification.claims.selectors.game_in_play import GameInPlay
from verification.rulings.selectors.hindsight import (
    closings_in_doubt,
    late_ruling,
    open_again,
    refused_in_error,
)

# An unopened session is still offered first for this long after its start time.
STARTS_LATE_BY = timedelta(hours=2)


@consistent_read()
def build_console(*, session_id: int | None = None, game_id: int | None = None) -> Console:
    """Build the console. The ids choose what to play next, unless a game is already in play."""
    snapshot, sessions = build_snapshot(), open_sessions()
    facts = {
        "version": snapshot.version,
        "at": snapshot.at,
        "paused": snapshot.paused,
        "message": snapshot.message,
        "open_sessions": sessions,
        "scheduled": _unopened_today(),
    }
    on_stage = snapshot.session.id if snapshot.session else None
    game_is_on = snapshot.game and snapshot.game.status in Game.IN_PLAY
    by_id: dict[int | None, BingoSession] = {each.id: each for each in sessions}
    session = by_id.get(None if game_is_on else session_id) or by_id.get(on_stage)
    board = Board(session) if session else None
    if session and board:
        facts |= _session_facts(board)
        if not game_is_on:
            facts |= _next_game_facts(board, game_id)
        if session.id == on_stage:
            facts |= _stage_facts(board, snapshot)
        facts |= side_prize_facts(board, snapshot.result if session.id == on_stage else None)
    situation = Situation.model_validate(facts)
    console = Console(
        **dict(situation), cue=cue_for(situation), ball_words=" ".join(ball_words(situation))
    )
    if board:
        for each in staged_games():
            console = each.direct(console, board)
    return console


def _unopened_today() -> list[ScheduledSession]:
    today, missed = business_date_now(), clock.now() - STARTS_LATE_BY
    unopened = [each for each in schedule_with_sessions(today, today) if each.session is None]
    return sorted(
        unopened, key=lambda each: (each.starts_at < missed, abs(each.starts_at - missed))
    )


def _listed(board: Board, game: Game) -> ProgramGame:
    return ProgramGame.model_validate(dict(board.bill(game)) | {"status": game.status})


def _procedure(province: Jurisdiction, session: BingoSession) -> Procedure:
    rules = session.rules
    return Procedure(
        software_draw=rules.software_draw,
        show_before_call=rules.show_before_call,
        parts_in_any_order=rules.parts_in_any_order,
        pace_seconds=rules.pace_seconds,
        verifies_after_close=province.verifies_after_close,
        needs_proof_of_purchase=province.needs_proof_of_purchase,
        pause_before_close_seconds=province.pause_before_close_seconds,
        announces_game_type=province.announces_game_type,
        needs_sheet_without_video=province.needs_sheet_without_video,
    )


def _session_facts(board: Board) -> dict[str, Any]:
    session = board.session
    played_for = {code for game in board.games if game.turn for code in game.lucky_pots}
    return {
        "session": session,
        "procedure": _procedure(session.jurisdiction, session),
        "program": [_listed(board, game) for game in board.games],
        "pots": board.pots(),
        "indicators_fresh": [
            code for code, play in board.plays.items() if play.indicator and code not in played_for
        ],
        "unsound": [
            UnsoundPart(
                closing_id=each.id,
                game=each.part.game.name,
                pattern=each.part.pattern,
                why=each.doubt,
            )
            for each in closings_in_doubt().filter(part__game__session=session)
        ],
        "ball_sheet": session.ball_sheets.filter(signed_at=None).first(),
    }


def _next_game_facts(board: Board, game_id: int | None) -> dict[str, Any]:
    chosen = [game for game in board.games if game.id == game_id and game.status in Game.TO_COME]
    game = chosen[0] if chosen else next_game(board.games)
    if game is None:
        return {}
    in_play = board.in_play(game)
    return {
        "next_game": _listed(board, game),
        "next_ways": in_play.open_parts[0].ways[:WAYS_SHOWN],
        "next_calls": in_play.calls,
        "equipment_due": equipment_check_due(in_play.session),
        "indicators_due": [play.plan.code for play in indicators_due(in_play)],
        "prize_balls": prize_balls(in_play),
        "paper_flags": [flag.text for flag in paper_flags(game.session_id, game)],
        "yet_to_report": yet_to_report(game),
    }


def _stage_facts(board: Board, snapshot: Snapshot) -> dict[str, Any]:
    shown = ("game", "precall", "result", "late_win", "correction", "announcement")
    facts = {name: getattr(snapshot, name) for name in shown}
    facts["raffles_to_draw"] = [
        each.name
        for each in snapshot.raffles
        if each.prize_cents and each.status not in ("awarded", "cancelled")
    ]
    for game in board.games:
        if can_stop_precall(game, snapshot.game.id if snapshot.game else None):
            facts |= {"stoppable_precall": game.id, "papers": _papers(board.in_play(game))}
        if game.status in Game.IN_PLAY:
            in_play = board.in_play(game)
            facts |= {"play": game_state(in_play), "papers": _papers(in_play)}
            facts |= {"game_type": _type_of(in_play), "marking_minutes": _marking_minutes(game)}
            facts |= _prize_facts(in_play)
            facts["procedure"] = _procedure(in_play.procedure, board.session)
            facts["true_after_all"] = [each.face_number for each in refused_in_error(in_play)]
            if game.ask_due:
                facts["reopened"] = _reopened_pattern(in_play)
            if in_play.claims:
                facts["braille_out"] = loans_in(game.session_id).exists()
                facts["serials"] = serials_for(game.session_id, game.products)
    return facts


def _prize_facts(in_play: GameInPlay) -> dict[str, Any]:
    game, alone = in_play.game, in_play.session.rules.bonus_needs_sole_winner
    moment = game.moment(in_play.calls)
    news = [
        f"{part.pattern}: {words}" if in_play.open_parts[1:] else words
        for part in in_play.open_parts
        if part.plays_for_own_prize and moment.call >= in_play.first_call_for_prize(part)
        if (words := part.locked_plan.news(moment))
    ]
    if game.bonus_for(moment.call, in_play.calls) and game.drawn[-1] == moment.last_ball:
        news.insert(0, "That is a bonus ball.")
    ends = [call for _, call in in_play.tier_ends if call >= moment.call]
    bonuses = [each.words(game.gold_balls, sole_winner_only=alone) for each in game.bonus_plans]
    return {
        "prize_news": news,
        "bonus_words": bonuses,
        "side_prize_words": [plan.words(game.kings_ball) for plan in game.side_prize_plans],
        "tier_ends": min(ends, default=None),
    }


def _reopened_pattern(in_play: GameInPlay) -> str | None:
    return (
        in_play.part.pattern
        if in_play.part and in_play.part in open_again(in_play.session)
        else None
    )


def _type_of(in_play: GameInPlay) -> str:
    offers = [in_play.offers[code] for code in in_play.game.products]
    if not any(offer.price_cents for offer in offers):
        return "free"
    if any(part.pot for part in in_play.parts):
        return "progressive"
    return "regular" if any(each.kind == ProductKind.REGULAR_BOOK for each in offers) else "special"


def _marking_minutes(game: Game) -> int:
    """Return the minutes left for marking cards. A province's own short pauses round to 0."""
    left = game.wait_until - clock.now() if game.won_in_precall and game.wait_until else None
    return round(left.total_seconds() / 60) if left and left > timedelta() else 0


def _papers(in_play: GameInPlay) -> list[Paper]:
    """Return the papers that the checker must tell apart: one for each perm and pay level."""
    by_perm: dict[object, Paper] = {}
    for each in in_play.game.papers.all():
        kind = each.perm_id, in_play.offers[each.product].level
        if paper := by_perm.get(kind):
            paper.name += f" or {each.product_name}"
        else:
            by_perm[kind] = Paper(
                product=each.product, name=each.product_name, has_perm=bool(each.perm_id)
            )
    return list(by_perm.values())


def late_tickets(session: BingoSession) -> list[LateTicket]:
    winners = Claim.objects.filter(
        part__game__session=session, status=Claim.Status.VALID, closing__undone_at=None
    ).select_related("closing", "part__game__session")
    found = []
    for claim in winners if session.is_open else []:
        closing, in_play = claim.closing, GameInPlay(claim.part.game)
        if closing is None or not in_play.game.tickets:
            continue
        if closing.prizes.filter(player=claim.player, holds__kind="manager").exists():
            continue
        found += [
            LateTicket(
                claim_id=claim.id,
                game=in_play.game.name,
                pattern=claim.part.pattern,
                face_number=claim.face_number,
                closed_at=closing.at,
                pot=play.plan.name,
            )
            for play in in_play.lucky_pots_on(claim.part)
            if play.plan.ticket
            and late_ruling(in_play, claim, closing, play).outcome in ("needs_ticket", "wins")
        ]
    return found
