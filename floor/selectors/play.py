from floor.shapes.play import GameState
from games.models import Game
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
            "step": table.step if in_play else None,
            "count_reached": stop.plan.code if stop else None,
            "asks_needed": table.session.jurisdiction.asks_before_close,
            "claims": [claim_state(table, claim) for claim in table.claims],
        }
    )
