"""This selector tells the console of the side prizes. A session with none costs it no query."""

from typing import Any

from floor.live.selectors.board import Board
from floor.live.shapes import LiveResult
from verification.side_prizes.selectors import SidePrizes, award_state


def side_prize_facts(board: Board, result: LiveResult | None) -> dict[str, Any]:
    side = SidePrizes(board.session, board.games)
    draws = [award_state(each) for each in side.awards if each.sale_id]
    return {
        "side_prizes_due": side.due_states(),
        "unpaid_draw": next((each for each in reversed(draws) if each.can_take_back), None),
        "crowning": side.crowning_words(result.closing_id) if result else [],
    }
