"""These services judge Turbo claims, and close a game that has been won."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from math import ceil

from core import clock
from core.commands import command, note
from core.errors import Refusal, TooFast
from ledger import accounts
from ledger.services import Move, post
from progressives.selectors.side_games import side_stake
from progressives.services import side_games as pots
from sales.accounts.selectors.devices import player_on
from sales.accounts.services.balances import refresh_devices
from sessions.selectors.sessions import booking_for
from turbo import rules
from turbo.models import TurboClaim, TurboGame
from turbo.selectors import sales_of
from turbo.services.cards import get_game
from turbo.shapes import TurboVerdict
from verification.prizes.rules.shares import Winner, holds_on
from verification.prizes.services.side_prizes import award_side_prize

Status = TurboGame.Status
GOOD = TurboVerdict(valid=True, message="Good bingo! It is shared with any others who claim now.")


@command("turbo.claimed", urgent=True)
def claim(
    *, actor: None = None, device_id: int, game_id: int, shutters: Mapping[int, int]
) -> TurboVerdict:
    """Judge a player's claim.

    The first good claim stops the balls, and opens the window for other winners. A false one stops
    nothing.
    """
    account_id, game = player_on(device_id).account_id, get_game(game_id)
    cards = list(game.held_cards.filter(account=account_id))
    if not cards:
        raise Refusal("no_cards", f"You have no cards in Turbo game {game.number}.")
    _require_under_way(game)
    note(session_id=game.session_id, game=game.id, account=account_id, shutters=shutters)
    theirs = list(game.claims.filter(account=account_id))
    claimed = {each.card_id for each in theirs if each.card_id}
    rulings = {c: rules.judge(c.squares, game.calls, shutters.get(c.id, 0)) for c in cards}
    facts = {"account_id": account_id, "at": clock.now(), "claimed_on": len(game.calls)}
    if not claimed and not any(ruling.line for ruling in rulings.values()):
        _throttle(theirs)
        game.claims.create(**facts)
        return TurboVerdict(valid=False, message=_why_not(list(rulings.values())))
    for card, ruling in rulings.items():
        if ruling.line and card.id not in claimed:
            game.claims.create(
                card=card, completed_on=ruling.completed_on, line=ruling.line, **facts
            )
    refresh_devices(account_id)
    if game.status == Status.PLAYING:
        game.status = Status.CLAIMED
        game.save()
        turbo = game.session.turbo
        turbo.due_at = clock.now() + timedelta(seconds=game.session.rules.turbo_window_seconds)
        turbo.save()
    return GOOD


def _require_under_way(game: TurboGame) -> None:
    if game.status not in TurboGame.IN_PLAY:
        state = "has not started" if game.status == Status.SELLING else "is over"
        raise Refusal("not_in_play", f"Turbo game {game.number} {state}.")
    if game.session.turbo.due_at is None:
        raise Refusal("turbo_waiting", "Turbo has stopped for now. Claim when it goes on.")


def _throttle(false_claims: Sequence[TurboClaim]) -> None:
    """Refuse a false claim that comes too soon. A good claim never comes here to be held back."""
    if false_claims:
        since = (clock.now() - false_claims[-1].at).total_seconds()
        if (seconds := ceil(rules.wait_after(len(false_claims)) - since)) > 0:
            message = "That is still not a bingo. Check your shutters against the calls."
            raise TooFast("false_bingos", message, retry_after_seconds=seconds)


def _why_not(rulings: Sequence[rules.Ruling]) -> str:
    faults = (f"Card {n}: {each.fault}" for n, each in enumerate(rulings, start=1) if each.fault)
    return "Not a bingo. " + next(faults, "None of your cards has a line yet.")


def _winners(claims: Sequence[TurboClaim]) -> list[Winner]:
    return [Winner(each.account_id, each.card_id) for each in claims]


def close(game: TurboGame) -> None:
    session, house = game.session, game.session.rules
    claims = list(game.claims.exclude(card=None))
    early = [each for each in claims if (each.completed_on or 0) <= house.turbo_pot_count]
    game.prize_cents, share_cents = rules.stakes(sales_of(game)["cents"], house)
    if pot := pots.pot_of(rules.CODE, rules.POT, make=bool(house.turbo_pot_bp)):
        must_go = side_stake(pot, session, share_cents).must_go
        early = claims if must_go else early
        why = ", a MUST GO" if must_go else ""
        won_in = f"Won in game {game.number}{why}." if early else None
        moves = pots.play(pot, session, game_ref=game.ref, share_cents=share_cents, won_in=won_in)
        game.pot_added_cents = sum(move.added_cents + move.guarantee_cents for move in moves)
        game.pot_paid_cents = sum(move.paid_cents for move in moves)
        game.pot_left_cents = pot.balance_cents + pot.seed_cents
    game.status, game.ended_at = Status.WON, clock.now()
    game.save()
    from_pot = rules.divide(game.pot_paid_cents, _winners(early), house)
    won = rules.divide(game.prize_cents, _winners(claims), house) + from_pot
    _book(game, won.total())
    for account_id, cents in won.items():
        holds = holds_on(
            session.jurisdiction,
            house,
            total_cents=cents,
            largest_purse_cents=max(
                game.prize_cents, game.pot_paid_cents if from_pot[account_id] else 0
            ),
            shares_a_pot=bool(from_pot[account_id]),
            ticket_unsigned=False,
        )
        name = f"{rules.NAME}, game {game.number}"
        prize = award_side_prize(
            session, game=name, what="Any line", cents=cents, holds=holds, account_id=account_id
        )
        game.prizes.add(prize)
    note(prizes=list(game.prizes.values("number", "amount_cents")))


def _book(game: TurboGame, owed_cents: int) -> None:
    owed = accounts.PRIZES_OWED
    rounding = owed_cents - game.prize_cents - game.pot_paid_cents
    moves = [
        Move(debit=accounts.prizes(rules.CODE), credit=owed, cents=game.prize_cents),
        Move(debit=accounts.SHARE_ROUNDING, credit=owed, cents=rounding),
    ]
    post(kind="prize", ref=game.ref, booking=booking_for(game.session), moves=moves)
