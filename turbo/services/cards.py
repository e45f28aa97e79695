"""Selling cards from a balance, and giving the money back."""

from collections.abc import Sequence
from itertools import islice

from django.db.models import Sum

from hall import clock
from hall.errors import Refusal, find
from hall.money import dollars
from hall.runner import command, note
from ledger import accounts
from ledger.services import Move, post
from sales.rules.dealing import likeness
from sales.selectors.devices import player_on
from sales.selectors.players import get_account
from sales.services.balances import require_balance, require_may_play, require_within_limit, touch
from sales.services.dealing import random_faces
from sessions.selectors.sessions import booking_for
from turbo.models import TurboCard, TurboGame
from turbo.rules import CODE, MOST_CARDS

SALES = accounts.sales(CODE)


def get_game(game_id: int) -> TurboGame:
    return find(TurboGame.objects.select_related("session"), "such Turbo game", id=game_id)


@command("turbo.cards_sold")
def buy_cards(
    *, actor: None = None, device_id: int, game_ids: Sequence[int], cards: int, total_cents: int
) -> None:
    """So many cards in each of these games: all of them, or none."""
    account = get_account(player_on(device_id).account_id)
    require_may_play(account)
    games = [get_game(each) for each in sorted(set(game_ids))]
    for game in games:
        _require_room(game, account.id, cards)
    session = games[0].session  # Only one session's games are ever on sale.
    price = session.rules.turbo_price_cents
    total = price * cards * len(games)
    if total != total_cents:
        message = f"The total is {dollars(total)}, not {dollars(total_cents)}. Check it."
        raise Refusal("total_changed", message, total_cents=total)
    require_balance(account, total)
    require_within_limit(account, session.business_date, total)
    post(
        kind="turbo_sale",
        ref=f"turbo_cards:{account.id}",
        booking=booking_for(session),
        moves=[Move(debit=account.ledger_account, credit=SALES, cents=total)],
    )
    for game in games:
        _deal(game, account.id, cards, price)
    touch(account.id)
    note(account=account.id, games=[game.id for game in games], cards=cards, total_cents=total)


def _require_room(game: TurboGame, account_id: int, cards: int) -> None:
    if game.status != TurboGame.Status.SELLING:
        state = "has started" if game.status in TurboGame.IN_PLAY else "is over"
        raise Refusal("off_sale", f"Turbo game {game.number} {state}. Nothing was bought.")
    if (held := game.cards.filter(account=account_id).count()) + cards > MOST_CARDS:
        message = f"You have {held} in Turbo game {game.number}. The most is {MOST_CARDS} cards."
        raise Refusal("too_many_cards", message)


def _deal(game: TurboGame, account_id: int, cards: int, price_cents: int) -> None:
    unused = (
        packed
        for packed in random_faces(dual=False)
        if not game.cards.filter(likeness=likeness(packed)).exists()
    )
    for packed in islice(unused, cards):
        game.cards.create(
            account_id=account_id,
            at=clock.now(),
            price_cents=price_cents,
            packed=packed,
            likeness=likeness(packed),
        )


def refund(game: TurboGame, status: TurboGame.Status) -> None:
    """End a game that has no winner. Every card goes back to its balance, in full."""
    cards = TurboCard.objects.filter(game=game).order_by("account")
    paid = dict(cards.values_list("account").annotate(Sum("price_cents")))
    post(
        kind="turbo_refund",
        ref=game.ref,
        booking=booking_for(game.session),
        moves=[Move(debit=SALES, credit=accounts.player(who), cents=paid[who]) for who in paid],
    )
    touch(*paid)
    game.status, game.ended_at = status, clock.now()
    game.save()
