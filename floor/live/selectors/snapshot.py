"""This module builds the public snapshot."""

from datetime import timedelta
from typing import Any

from django.db.models import Q

from core import clock
from core.audit.models import AuditEntry
from core.utc_offsets import coming_utc_offsets
from floor.calling.selectors.corrections import live_correction
from floor.calling.selectors.play import can_stop_precall
from floor.live.selectors.board import Board, resting_pots
from floor.live.selectors.snapshot_cache import SnapshotCache
from floor.live.shapes import (
    WAYS_SHOWN,
    LiveFace,
    LiveGame,
    LiveHall,
    LivePrecall,
    LiveResult,
    LiveSession,
)
from floor.live.snapshot_shape import Snapshot
from floor.stage.selectors import next_game
from floor.stage.side_games import staged_games
from games.models import Game
from games.rules.record import Record
from sales.accounts.selectors.players import changed_lately
from sessions.selectors.schedule import business_date_now
from sessions.selectors.sessions import schedule_with_sessions
from verification.claims.models import Claim, Closing
from verification.claims.selectors.claims import announced_shares, with_shares
from verification.claims.selectors.game_in_play import GameInPlay


def build_snapshot(cache: SnapshotCache | None = None) -> Snapshot:
    cache = cache or SnapshotCache()
    version, hall, stage, board = cache.version, cache.hall, cache.stage, cache.board
    if hall is None:
        return Snapshot(version=version, at=clock.now(), hall=None)
    staged: dict[str, Any] = {each.key: each.state(board) for each in staged_games()}
    snapshot = Snapshot(
        version=version,
        at=clock.now(),
        hall=LiveHall(
            name=hall.name,
            practice=hall.practice,
            time_zone=hall.time_zone,
            utc_offsets=coming_utc_offsets(hall.zone),
        ),
        paused=stage.pause_reason if stage.paused_at else None,
        message=stage.message or None,
        other_draws=cache.other_draws,
        changed_accounts=changed_lately(version),
        **staged,
    )
    if board is None:
        snapshot.session = _next_scheduled()
        snapshot.pots = resting_pots(business_date_now(), hall.rules, but=[])
        return snapshot
    session, game = board.session, cache.game
    snapshot.session = LiveSession(
        id=session.id,
        name=session.name,
        business_date=session.business_date,
        starts_at=session.starts_at,
        play_begun=bool(game),
        amendments=session.amendment_count,
    )
    if stage.announced_for_id == session.id:
        snapshot.announcement = stage.announcement or None
    snapshot.game_count = len(board.games)
    snapshot.pots = board.pots() + cache.other_pots
    snapshot.event_games = cache.event_games
    snapshot.raffles = cache.raffles
    if coming := next_game(board.games):
        snapshot.next_game = board.bill(coming)
    for each in board.games:
        if each.status == Game.Status.SUSPENDED:
            record, faces = each.record, board.parts[each.id][0].faces
            snapshot.precall = LivePrecall(
                game_id=each.id,
                name=each.name,
                calls=list(record.calls),
                free=list(record.free),
                faces=faces,
            )
    if game:
        in_play = board.in_play(game)
        snapshot.game = live_game(board, in_play)
        snapshot.face = _face(in_play)
        snapshot.result = None if snapshot.face or in_play.standing else _result(in_play)
        snapshot.late_win = None if in_play.standing else _late_win(cache.late_ticket, game)
        snapshot.correction = live_correction(in_play)
    return snapshot


def _next_scheduled() -> LiveSession | None:
    today = business_date_now()
    for each in schedule_with_sessions(today, today + timedelta(days=7)):
        if each.session is None and each.starts_at > clock.now():
            return LiveSession.model_validate(dict(each) | {"id": None, "play_begun": False})
    return None


def live_game(board: Board, in_play: GameInPlay) -> LiveGame:
    game, part, record = in_play.game, in_play.part, in_play.game.record
    ways = (part or in_play.parts[-1]).ways
    last = game.drawn[-1] if game.drawn else None
    # A link's host calls on for the other halls after its own part is won.
    being_played = game.status == Game.Status.PLAYING and part is not None
    return LiveGame.model_validate(
        dict(board.bill(game))
        | {
            "status": str(game.status),
            "calls": record.calls,
            "wilds": record.wilds,
            "free": record.free,
            "balls_left": len(game.calling.to_come(record.calls)),
            "ball_news": _ball_news(game, record, last) if last else "",
            "last_ball": last,
            "last_ball_dead": last in record.dead,
            "last_ball_at": game.last_ball_at,
            "showing": game.showing,
            "part_id": part.id if part else None,
            "ways": ways[:WAYS_SHOWN],
            "way_count": len(ways),
            "takes_bingo": being_played or can_stop_precall(game, game.id),
            "sealed": game.sealed,
            "ball_due": game.ball_due,
            "bingos": len(in_play.standing),
        }
    )


def _ball_news(game: Game, record: Record, last: int) -> str:
    news = [game.calling.news(last, record)]
    with_it = record.calls[record.calls.index(last) :] if last not in record.dead else ()
    if game.kings_ball and game.kings_ball in with_it and (plan := game.king_or_queen):
        news.append(plan.news(game.kings_ball))
    return " ".join(filter(None, news))


def _face(in_play: GameInPlay) -> LiveFace | None:
    shown = [c for c in in_play.claims if c.verified_entry and c.status != Claim.Status.WITHDRAWN]
    if not shown or in_play.game.status != Game.Status.PLAYING:
        return None
    claim = max(shown, key=lambda each: each.verified_entry or 0)
    if _followed_by_a_shout(in_play, claim):
        return None
    pots = [
        play.plan.name
        for play, ruling in in_play.rulings(claim).items()
        if ruling.outcome == "wins"
    ]
    return LiveFace.model_validate(
        {
            "claim_id": claim.id,
            "face_number": claim.face_number,
            "squares": claim.squares,
            "valid": claim.status == Claim.Status.VALID,
            "reason": claim.reason,
            "way": claim.way,
            "covered": claim.covered,
            "missing": claim.missing,
            "more_faces": claim.more_faces,
            "completed_on": claim.completed_on,
            "pots": pots,
        }
    )


def _followed_by_a_shout(in_play: GameInPlay, claim: Claim) -> bool:
    """Tell whether the room would take this face's verdict for that of a newer bingo."""
    assert claim.verified_at
    # The face is owed its seconds on the monitors, unless the caller has moved on to asking.
    owed = 0 if in_play.game.asks else in_play.procedure.face_display_seconds
    shown_until = claim.verified_at + timedelta(seconds=owed)
    return any(
        each.status == Claim.Status.UNCHECKED and each.at > shown_until for each in in_play.claims
    )


def _result(in_play: GameInPlay) -> LiveResult | None:
    game = in_play.game
    if not any(part.won_at for part in in_play.parts):
        return None
    latest = Q(turn=game.turn)
    if game.link and game.last_ball_at:  # A close in mid-replay moves the board on, with no ball.
        latest |= Q(at__gt=game.last_ball_at)
    closings = Closing.objects.filter(latest, part__game=game, undone_at=None)
    closing = with_shares(closings).last()
    if closing is None or closing.doubt:  # A result that is in doubt is not announced.
        return None
    players = {claim.player for purse in closing.purses.all() for claim in purse.winners.all()}
    return LiveResult(
        closing_id=closing.id,
        at=closing.at,
        game=game.name,
        pattern=closing.part.pattern,
        winners=len(players),
        shares=announced_shares(closing, in_play.session.rules),
    )


def _late_win(presented: AuditEntry | None, on_stage: Game) -> LiveResult | None:
    """Return the pot that a late ticket has just won, until play moves on."""
    moved_on = filter(None, [on_stage.started_at, on_stage.last_ball_at, on_stage.ended_at])
    if presented is None or any(at > presented.at for at in moved_on):
        return None
    closings = Closing.objects.filter(claims=presented.facts["claim"], undone_at=None)
    closing = with_shares(closings).first()
    if closing is None:
        return None
    shares = announced_shares(closing, on_stage.session.rules)
    pots = [share for share in shares if share.pot in presented.facts["pots"]]
    if not pots:  # A manager has disallowed the ticket since.
        return None
    return LiveResult(
        closing_id=closing.id,
        at=presented.at,
        game=closing.part.game.name,
        pattern=closing.part.pattern,
        winners=sum(share.winners for share in pots),
        shares=pots,
    )
