"""These routes let staff run Turbo, and let a player buy cards and claim."""

from core.web import api
from core.web.access import PLAYER
from core.web.api import ApiRequest
from devices.api.device import paced, player_of
from hall.staff.roles import CALLER, CASHIER, MANAGER
from sales.accounts.selectors.players import account_coded
from turbo.selectors import own_turbo
from turbo.services import cards, running, winning
from turbo.shapes import NewTurboRefund, OwnTurbo, Shutters, TurboOrder, TurboRefund, TurboVerdict


@api.post("sessions/<int:session_id>/turbo/", MANAGER)
def switch_turbo_on(request: ApiRequest, session_id: int) -> None:
    """Switch Turbo Challenge on for a session. Its state is the snapshot's `turbo`."""
    running.switch_on(actor=request.actor, session_id=session_id)


@api.delete("sessions/<int:session_id>/turbo/", MANAGER)
def switch_turbo_off(request: ApiRequest, session_id: int) -> None:
    """Switch Turbo off. A good bingo is paid, and other unfinished games are refunded."""
    running.switch_off(actor=request.actor, session_id=session_id)


@api.post("turbo/start/", CALLER, MANAGER)
def start_turbo(request: ApiRequest) -> None:
    """Start the next Turbo game, or go on with one that stopped. It then runs by itself."""
    running.start_turbo(actor=request.actor)


@api.post("turbo/stop/", CALLER, MANAGER)
def stop_turbo(request: ApiRequest) -> None:
    """Stop Turbo where it is. Nothing is lost."""
    running.stop(actor=request.actor)


@api.post("turbo/refunds/", CASHIER, MANAGER, status=201)
def refund_turbo_cards(request: ApiRequest, body: NewTurboRefund) -> TurboRefund:
    """Refund to its balance an account's cards for games that have not started, with approval."""
    return cards.refund_player(
        actor=request.actor,
        approver=request.approver,
        account_id=account_coded(body.account).id,
        reason=body.reason,
    )


@api.get("play/turbo/", PLAYER)
def get_own_turbo(request: ApiRequest) -> OwnTurbo:
    """The Turbo games, with the player's own cards and winnings."""
    return own_turbo(player_of(request).account_id)


@api.post("play/turbo/cards/", PLAYER, status=201)
def buy_turbo_cards(request: ApiRequest, body: TurboOrder) -> OwnTurbo:
    """Buy Turbo cards from the balance, for games that have not started."""
    player = paced(request, "buy")
    cards.buy_cards(device_id=player.device_id, **dict(body))
    return own_turbo(player.account_id)


@api.put("play/turbo/shutters/", PLAYER, once=False)
def keep_turbo_shutters(request: ApiRequest, body: Shutters) -> None:
    """Keep the shutters for a spare device. It claims nothing, and makes no audit entry."""
    cards.keep_shutters(account_id=player_of(request).account_id, **dict(body))


@api.post("play/turbo/bingo/", PLAYER, status=201)
def claim_turbo(request: ApiRequest, body: Shutters) -> TurboVerdict:
    """Claim a Turbo line. The server judges it by the calls and by the shutters closed."""
    return winning.claim(device_id=paced(request, "bingo").device_id, **dict(body))
