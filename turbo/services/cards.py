"""These services sell cards from a balance, keep their shutters, and give the money back."""

from collections.abc import Mapping, Sequence
from itertools import islice

from django.db.models import Sum

from core import clock
from core.commands import command, note
from core.errors import Refusal, find
from core.money import dollars
from core.unaudited import light_write
from hall.staff.models import Staff
from hall.staff.roles import CHAIRPERSON, MANAGER, PAYMASTER
from hall.staff.services.approvals import require_approval
from ledger import accounts
from ledger.services import Move, post
from sales.accounts.rules.dealing import sorted_numbers
from sales.accounts.selectors.devices import player_on
from sales.accounts.selectors.players import get_account
from sales.accounts.services.balances import (
    refresh_devices,
    require_balance,
    require_may_play,
    require_within_limit,
)
from sales.accounts.services.dealing import random_faces
from sessions.selectors.sessions import booking_for
from turbo.models import TurboGame, TurboReturn, TurboShutters
from turbo.rules import CODE, MOST_CARDS
from turbo.selectors import cards_of
from turbo.shapes import TurboRefund

SALES = accounts.sales(CODE)


def get_game(game_id: int) -> TurboGame:
    return find(TurboGame.objects.select_related("session"), "such Turbo game", id=game_id)


@command("turbo.cards_sold")
def buy_cards(
    *, actor: None = None, device_id: int, game_ids: Sequence[int], cards: int, total_cents: int
) -> None:
    """Sell this many cards in each of the games, or refuse the whole order."""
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
    require_within_limit(account, total)
    post(
        kind="turbo_sale",
        ref=f"turbo_cards:{account.id}",
        booking=booking_for(session),
        moves=[Move(debit=account.ledger_account, credit=SALES, cents=total)],
    )
    for game in games:
        _deal(game, account.id, cards, price)
    refresh_devices(account.id)
    note(account=account.id, games=[game.id for game in games], cards=cards, total_cents=total)


def _require_room(game: TurboGame, account_id: int, cards: int) -> None:
    if game.status != TurboGame.Status.SELLING:
        state = "has started" if game.status in TurboGame.IN_PLAY else "is over"
        raise Refusal("off_sale", f"Turbo game {game.number} {state}. Nothing was bought.")
    if (held := game.held_cards.filter(account=account_id).count()) + cards > MOST_CARDS:
        message = f"You have {held} in Turbo game {game.number}. The most is {MOST_CARDS} cards."
        raise Refusal("too_many_cards", message)


def _deal(game: TurboGame, account_id: int, cards: int, price_cents: int) -> None:
    unused = (
        packed
        for packed in random_faces(dual=False)
        if not game.cards.filter(likeness=sorted_numbers(packed)).exists()
    )
    for packed in islice(unused, cards):
        game.cards.create(
            account_id=account_id,
            at=clock.now(),
            price_cents=price_cents,
            packed=packed,
            likeness=sorted_numbers(packed),
        )


def keep_shutters(*, account_id: int, game_id: int, shutters: Mapping[int, int]) -> None:
    """Store the shutters of the player's own cards in a game under way, and ignore any others."""
    theirs = cards_of(account_id).filter(game=game_id, game__status__in=TurboGame.IN_PLAY)
    ids = theirs.filter(id__in=list(shutters)).values_list("id", flat=True)
    if rows := [TurboShutters(card_id=each, mask=shutters[each]) for each in ids]:
        with light_write():
            TurboShutters.objects.bulk_create(
                rows, update_conflicts=True, update_fields=["mask"], unique_fields=["card"]
            )


@command("turbo.cards_refunded")
def refund_player(
    *, actor: Staff, approver: Staff | None, account_id: int, reason: str
) -> TurboRefund:
    """Refund all of a player's cards for games not yet started, so none can be picked to keep."""
    unplayed = cards_of(account_id).filter(game__status=TurboGame.Status.SELLING)
    cards = list(unplayed.select_related("game__session"))
    if not cards:
        raise Refusal("no_cards", "That account has no cards for a Turbo game still to start.")
    total, session = sum(card.price_cents for card in cards), cards[0].game.session
    roles = (CHAIRPERSON, PAYMASTER) if actor.holds(MANAGER) else (MANAGER,)
    what = f"A refund of {dollars(total)} for Turbo cards"
    require_approval(actor=actor, approver=approver, roles=roles, of=what)
    TurboReturn.objects.bulk_create(
        TurboReturn(card=card, at=clock.now(), reason=reason) for card in cards
    )
    post(
        kind="turbo_refund",
        ref=f"turbo_cards:{account_id}",
        booking=booking_for(session),
        moves=[Move(debit=SALES, credit=accounts.player(account_id), cents=total)],
    )
    refresh_devices(account_id)
    note(session_id=session.id, account=account_id, cards=len(cards), total_cents=total)
    return TurboRefund(cards=len(cards), amount_cents=total)


def refund(game: TurboGame, status: TurboGame.Status) -> None:
    """End a game that has no winner. Every card goes back to its balance, in full."""
    cards = game.held_cards.order_by("account")
    paid = dict(cards.values_list("account").annotate(Sum("price_cents")))
    post(
        kind="turbo_refund",
        ref=game.ref,
        booking=booking_for(game.session),
        moves=[Move(debit=SALES, credit=accounts.player(who), cents=paid[who]) for who in paid],
    )
    refresh_devices(*paid)
    game.status, game.ended_at = status, clock.now()
    game.save()
