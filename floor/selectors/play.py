from floor.shapes.play import GameState
from games.models import Game
from progressives.models import PotPlay
from sessions.models import BingoSession
from verification.selectors.claims import claim_state
from verification.selectors.table import Table


def entered_by_hand(game: Game) -> bool:
    """Where the computer draws, only balls from a fallback sheet can have been miscalled."""
    return not game.session.rules.software_draw or game.log.filter(late=True).exists()


def game_state(table: Table) -> GameState:
    game = table.game
    in_play = game.status in Game.IN_PLAY
    stop = table.count_reached if in_play else None
    return GameState.model_validate(
        vars(game)
        | {
            "status": str(game.status),
            "calls": table.calls,
            "correctable": entered_by_hand(game),
            "part_id": table.part.id if table.part else None,
            "wait_ends_at": game.wait_until,
            "step": table.step if in_play else None,
            "count_reached": stop.plan.code if stop else None,
            "asks_needed": table.session.jurisdiction.asks_before_close,
            "claims": [claim_state(table, claim) for claim in table.claims],
        }
    )


def indicators_due(table: Table) -> list[PotPlay]:
    """Every indicator comes before a pre-call, and a pot's own before its games."""
    plays = table.plays.values() if table.game.precall_balls else table.lucky_pots
    return [play for play in plays if play.plan.lucky and play.indicator is None]


def equipment_check_due(session: BingoSession) -> bool:
    return session.jurisdiction.needs_equipment_check and not hasattr(session, "equipment_check")


def can_stop_precall(game: Game, on_stage_id: int | None) -> bool:
    """Its last ball suspends it at once, so a shout counts until another game starts."""
    return (
        game.session.rules.bingo_in_precall != "wait_until_it_resumes"
        and game.status in (Game.Status.PRECALL, Game.Status.SUSPENDED)
        and game.id == on_stage_id
    )
