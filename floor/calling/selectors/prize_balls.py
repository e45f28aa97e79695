"""These selectors list the balls that are drawn for a game's prizes before it starts."""

from floor.calling.shapes import PrizeBall
from games.models import Game
from progressives.selectors.stakes import use_capped_consolation
from sessions.models import BingoSession
from verification.claims.selectors.game_in_play import GameInPlay

NAMES = {"gold_ball": "Gold Ball", "super_ball": "Super Ball"}


def gold_balls_needed(game: Game) -> int:
    return max((plan.gold_balls for plan in game.bonus_plans), default=0)


def gold_balls_of(game: Game) -> list[int]:
    """Return those of the session's Gold Balls that count in this game."""
    return list(game.gold_balls[: gold_balls_needed(game)])


def _listed(game: Game, kind: str, ball: int | None) -> PrizeBall:
    facts = {"game_id": game.id, "kind": kind, "name": NAMES[kind], "ball": ball}
    return PrizeBall.model_validate(facts)


def prize_balls(in_play: GameInPlay) -> list[PrizeBall]:
    """Return the game's Gold Balls and Super Ball, whether or not they have been drawn."""
    game, needed = in_play.game, gold_balls_needed(in_play.game)
    gold = [*game.gold_balls, *[None] * needed][:needed]
    found = [_listed(game, "gold_ball", ball) for ball in gold]
    for part in (part for part in in_play.parts if part.pot):
        use_capped_consolation(part, in_play.plays)
    if any(part.prize_plan.needs_draw for part in in_play.parts):
        found.append(_listed(game, "super_ball", game.super_ball))
    return found


def prize_balls_due(in_play: GameInPlay) -> list[PrizeBall]:
    return [each for each in prize_balls(in_play) if each.ball is None]


def prize_balls_drawn(session: BingoSession) -> list[tuple[Game, PrizeBall]]:
    """Return each ball that has been drawn in the session, with a game that it counts in."""
    games = list(session.games.all())
    gold = {ball: (g, _listed(g, "gold_ball", ball)) for g in games for ball in gold_balls_of(g)}
    supers = [(g, _listed(g, "super_ball", g.super_ball)) for g in games if g.super_ball]
    return [*gold.values(), *supers]
