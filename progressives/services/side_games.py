"""A side game makes its own pot, and plays for it game by game. These run inside its commands."""

from collections.abc import Callable

from core.discovery import import_from_every_app
from progressives.models import Pot, PotMove
from progressives.rules import money
from progressives.rules.mechanisms.side_games import InSideGame, WithSideGame
from progressives.rules.plan import PotPlan
from progressives.selectors.side_games import before_tally, side_occasion, side_stake
from progressives.services.moves import move_pot
from sessions.models import BingoSession
from sessions.selectors.sessions import booking_for

Kind = PotMove.Kind

# By the pot's code: finds the session whose game for it has begun. A side game is in a higher app,
# which fills this in from a module named `pot_guards`.
IN_PLAY: dict[str, Callable[[], BingoSession | None]] = {}


def side_session_playing_for(pot: Pot) -> BingoSession | None:
    if not pot.plan.winning.of_side_game:
        return None
    import_from_every_app("pot_guards")
    return IN_PLAY[pot.code]() if pot.code in IN_PLAY else None


def pot_of(code: str, name: str, *, make: bool) -> Pot | None:
    """Return the game's pot. With `make`, an empty one is made if it has none."""
    pot = Pot.objects.filter(code=code).first()
    if pot or not make:
        return pot
    plan = PotPlan(code=code, name=name, growth=WithSideGame.key, won_by=InSideGame.key)
    settings = plan.model_dump(mode="json")
    pot = Pot.objects.create(
        code=code, settings=settings, balance_cents=0, seed_cents=0, count=plan.base_count
    )
    move_pot(pot, Kind.OPENING, money.Change(pot.state), booking_for(None))
    return pot


def play(
    pot: Pot, session: BingoSession, *, game_ref: str, share_cents: int, won_in: str | None
) -> list[PotMove]:
    """Put in one game's share, and pay the pot out if `won_in` gives the words for a win."""
    booking, game = booking_for(session), {"session": session, "game_ref": game_ref}
    prize_cents, on = side_stake(pot, session, share_cents).prize_cents, side_occasion(pot, session)
    moves = []
    filled = money.complete(
        pot.plan, before_tally(pot, session), share_cents=share_cents, on=on.day
    )
    if filled.state != pot.state:
        moves.append(move_pot(pot, Kind.COMPLETED, filled, booking, **game))
    if won_in and prize_cents:
        won = money.win(pot.plan, pot.state, prize_cents=prize_cents, play_off_on=on.play_off_on)
        moves.append(move_pot(pot, Kind.WON, won, booking, reason=won_in, **game))
    return moves
