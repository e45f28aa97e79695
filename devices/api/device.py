"""These routes let a player pair a device, daub, claim, buy and set their own limits."""

from core.errors import TooFast
from core.shapes import Window
from core.web import api
from core.web.access import ANYONE, PLAYER
from core.web.api import ApiRequest
from devices.selectors.device import own_claims, own_play, shops
from devices.services import device
from devices.shapes import Bingo, Daub, OwnClaim, OwnPlay, Paired, Pairing, Purchase, Shop
from hall.staff.authentication import admit_players
from hall.web import throttle
from hall.web.arrival import arrival
from sales.accounts.models import Device
from sales.accounts.selectors.devices import DEVICE_PREFIX, Player, player_with
from sales.accounts.selectors.players import account_state, get_account, statement
from sales.accounts.services import devices, players
from sales.accounts.services.deck import get_ready_to_deal
from sales.accounts.shapes import AccountState, NewLimit, SelfExclusion, StatementLine
from sales.till.shapes.sales import Receipt

CHANGES_A_MINUTE = 30

admit_players(DEVICE_PREFIX, player_with)


def player_of(request: ApiRequest) -> Player:
    player: object = request.http.user
    assert isinstance(player, Player)
    return player


def paced(request: ApiRequest, what: str) -> Player:
    """Return the player, or refuse if their device has pressed this too often.

    Each press makes an audit entry, and a stuck button must not fill the trail.
    """
    player = player_of(request)
    message = "That is too many presses. Wait a moment. If you have a bingo, shout!"
    throttle.count(f"device:{player.device_id}:{what}", CHANGES_A_MINUTE, message)
    return player


def _without_names(receipt: Receipt) -> Receipt:
    """Leave out who sold it, and what staff typed, which may name someone."""
    return receipt.model_copy(update={"seller_name": "", "free_reason": "", "void_reason": ""})


@api.post("play/pair/", ANYONE, status=201, once=False)
def pair_device(request: ApiRequest, body: Pairing) -> Paired:
    """Trade the code on a receipt for a device's token. The account's last device is shut out."""
    with throttle.limit_wrong_tries(request.http):
        paired, token = devices.pair_device(code=body.code, in_clear=arrival(request.http).in_clear)
    return Paired(device_id=paired.id, token=token)


@api.get("play/", PLAYER)
def get_own_play(request: ApiRequest) -> OwnPlay:
    """The player's faces, balance, claims and receipts.

    Fetch it again when the snapshot's `changed_accounts` names the account.
    """
    play = own_play(player_of(request))
    if arrival(request.http).in_clear:
        return play.model_copy(
            update={"receipts": [_without_names(each) for each in play.receipts]}
        )
    return play


@api.put("play/daub/", PLAYER, once=False)
def daub(request: ApiRequest, body: Daub) -> None:
    """Acknowledge all calls so far. It makes no audit entry, and does not move the version."""
    device.acknowledge(account_id=player_of(request).account_id, **dict(body))


@api.post("play/bingo/", PLAYER, status=201)
def claim_on_device(request: ApiRequest, body: Bingo) -> list[OwnClaim]:
    """Claim a bingo, which stops play. The server picks the faces, and judges them."""
    player = paced(request, "bingo")
    device.claim_bingo(device_id=player.device_id, **dict(body))
    return own_claims(player.account_id)


@api.get("play/shop/", PLAYER)
def list_shops(request: ApiRequest) -> list[Shop]:
    """What each open session still sells for devices."""
    return shops(player_of(request).account_id)


@api.post("play/purchases/", PLAYER, status=201)
def buy_on_device(request: ApiRequest, body: Purchase) -> Receipt:
    """Buy from the balance, under the till's rules."""
    player = paced(request, "buy")
    get_ready_to_deal(body.session_id)
    return Receipt.of(device.buy(device_id=player.device_id, **dict(body)))


@api.get("play/statement/", PLAYER)
def get_own_statement(request: ApiRequest, query: Window) -> list[StatementLine]:
    """What has gone into and out of the balance, the latest first."""
    return statement(get_account(player_of(request).account_id), query)


@api.put("play/limit/", PLAYER)
def set_own_limit(request: ApiRequest, body: NewLimit) -> AccountState:
    """Set a daily spending limit. A lower one holds at once, and a rise waits."""
    own_id = paced(request, "limit").account_id
    account = players.set_limit(
        actor=None, account_id=own_id, cents=body.limit_cents, version=body.version
    )
    return account_state(account)


@api.post("play/exclusion/", PLAYER, once=False)
def exclude_oneself(request: ApiRequest, body: SelfExclusion) -> None:
    """Begin a self-exclusion. It shuts this device out, and cannot be shortened.

    It needs the PIN, as a device may be left on a table. One that locks the PIN is shut out.
    """
    player = player_of(request)
    try:
        players.check_account_pin(
            code=get_account(player.account_id).code, pin=body.pin, on_a_device=True
        )
    except TooFast:
        devices.end_device(actor=None, device_id=player.device_id, end=Device.End.LOCKED)
        raise
    players.exclude_self(actor=None, account_id=player.account_id, days=body.days)


@api.post("play/sign-out/", PLAYER)
def sign_device_out(request: ApiRequest) -> None:
    """Unpair this device, before it is handed back."""
    devices.end_device(actor=None, device_id=player_of(request).device_id, end=Device.End.LEFT)
