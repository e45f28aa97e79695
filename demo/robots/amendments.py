"""Now and then the robot manager amends a session while its players are still coming in."""

from demo.robots.cast import Cast
from games.plans import GamePlan
from planning.selectors.amendments import lineup_of
from planning.services.amendments import amend_session
from planning.shapes.amendments import NewAmendment
from planning.shapes.programs import GameDraft
from sessions.models import BingoSession

AMENDMENT_CHANCE = 0.04  # For each session.
PRICE_RISE_CENTS = 25
PRIZE_RISE_CENTS = 10_00


def _with_a_better_prize(game: GamePlan) -> GamePlan:
    first, *rest = game.parts
    cents = first.prize.amount_cents + PRIZE_RISE_CENTS
    prize = first.prize.model_copy(update={"amount_cents": cents})
    return game.model_copy(update={"parts": (first.model_copy(update={"prize": prize}), *rest)})


def amend_now_and_then(cast: Cast, session: BingoSession) -> None:
    """Raise one game's fixed prize, and the price of its paper. Pots' games are left alone."""
    dice = cast.dice("amendment", session.id)
    if dice.random() >= AMENDMENT_CHANCE:
        return
    lineup = lineup_of(session)
    with_pots = [g for g in lineup.games if g.lucky_pots or any(part.pot for part in g.parts)]
    plain = [g for g in lineup.games if g not in with_pots and g.parts[0].prize.kind == "fixed"]
    if not plain:
        return
    game = dice.choice(plain)
    approved = {paper.product for each in with_pots for paper in each.papers}
    dearer = {paper.product for paper in game.papers} & lineup.prices_cents.keys() - approved
    games = [_with_a_better_prize(each) if each == game else each for each in lineup.games]
    wanted = NewAmendment(
        reason="The program was misprinted.",
        prices_cents={
            code: lineup.prices_cents[code] + PRICE_RISE_CENTS for code in sorted(dearer)
        },
        games=tuple(GameDraft.model_validate(each.model_dump()) for each in games),
    )
    amend_session(
        actor=cast.manager, approver=cast.chairperson, session_id=session.id, wanted=wanted
    )
    session.refresh_from_db()
    cast.witness.amended(session)
