"""These selectors describe a game for staff, and say what must come before it starts."""

from floor.calling.shapes import GameState, TierReached
from games.models import Game
from progressives.models import PotPlay
from sessions.models import BingoSession
from verification.claims.selectors.claims import claim_state
from verification.claims.selectors.game_in_play import GameInPlay


def entered_by_hand(game: Game) -> bool:
    """Tell whether a person entered any of the balls, so that one may have been miscalled.

    Where the computer draws, only balls from a fallback sheet were entered by hand.
    """
    return not game.session.rules.software_draw or game.log.filter(late=True).exists()


def game_state(in_play: GameInPlay) -> GameState:
    game = in_play.game
    game_is_on = game.status in Game.IN_PLAY
    stop = in_play.count_reached if game_is_on else None
    return GameState.model_validate(
        {
            "id": game.id,
            "session_id": game.session_id,
            "name": game.name,
            "drawn": game.drawn,
            "showing": game.showing,
            "auto_call_seconds": game.auto_call_seconds,
            "asks": game.asks,
            "sealed": game.sealed,
            "ball_due": game.ball_due,
            "tray_balls": game.tray_balls,
            "status": str(game.status),
            "calls": in_play.calls,
            "free": game.record.free,
            "to_come": game.to_come,
            "correctable": entered_by_hand(game),
            "part_id": in_play.part.id if in_play.part else None,
            "wait_ends_at": game.wait_until,
            "step": in_play.step if game_is_on else None,
            "count_reached": stop.plan.code if stop else None,
            "tier_reached": _tier_reached(in_play) if game_is_on else None,
            "asks_needed": in_play.procedure.asks_before_close,
            "claims": [claim_state(in_play, claim) for claim in in_play.claims],
        }
    )


def _tier_reached(in_play: GameInPlay) -> TierReached | None:
    if not (reached := in_play.tier_reached):
        return None
    part, call = reached
    cents = part.prize_at(in_play.game, in_play.calls[:call])
    return TierReached(part_id=part.id, call=call, prize_cents=cents)


def indicators_due(in_play: GameInPlay) -> list[PotPlay]:
    """Return the pots whose indicator must be drawn before this game starts.

    Every indicator comes before a pre-call. Otherwise a pot's own comes before its games.
    """
    plays = in_play.plays.values() if in_play.game.precall_balls else in_play.lucky_pots
    return [play for play in plays if play.plan.lucky and play.indicator is None]


def equipment_check_due(session: BingoSession) -> bool:
    return session.jurisdiction.needs_equipment_check and not hasattr(session, "equipment_check")


def can_stop_precall(game: Game, on_stage_id: int | None) -> bool:
    """Tell whether a bingo can stop this game's pre-call now.

    The pre-call's last ball suspends the game at once, so a shout still counts until another game
    starts.
    """
    return (
        game.session.rules.bingo_in_precall != "wait_until_it_resumes"
        and game.status in (Game.Status.PRECALL, Game.Status.SUSPENDED)
        and game.id == on_stage_id
    )
