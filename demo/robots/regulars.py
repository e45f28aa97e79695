"""These robots play on devices, and keep their accounts from one session to the next."""

from collections import Counter
from datetime import date
from random import Random

from django.db.models import QuerySet

from core.money import divide_up
from demo.robots.cast import Cast
from demo.robots.floats import top_up
from demo.robots.orders import device_order, fits_a_device, second_order, shelf_of
from demo.robots.witness import Order
from devices.services.device import buy
from games.models import Game
from ledger.selectors import balance
from sales.accounts.models import Device, PlayerAccount
from sales.accounts.selectors.players import is_overdue
from sales.accounts.services import balances
from sales.accounts.services.dealing import dealing_by
from sales.accounts.services.devices import issue_pairing_code, pair_device
from sales.accounts.services.players import enrol_player
from sales.accounts.shapes import NewAccount, TopUp
from sessions.models import BingoSession

NAME = "Robot Player"
BORN_ON = date(1960, 1, 1)
PAPER_PLAYERS_A_DEVICE = 10
FEWEST = 3
NOTE_CENTS = 20_00
CARD_CHANCE = 0.3
INSTANT_CHANCE = 0.3
KEEPS_BALANCE_CHANCE = 0.3


def robot_accounts() -> QuerySet[PlayerAccount]:
    """Return the robots' accounts. They have no PIN, so no person can use one."""
    return PlayerAccount.objects.filter(name__startswith=NAME, pin_hash="")


def robot_devices(session_id: int) -> QuerySet[Device]:
    """Return the devices of the robots who have come to this session."""
    came = robot_accounts().filter(faces__game__session=session_id)
    return Device.objects.filter(account__in=came, ended_at=None).select_related("account")


class Regulars:
    def __init__(self, cast: Cast, players: int) -> None:
        self.cast, self.count = cast, max(players // PAPER_PLAYERS_A_DEVICE, FEWEST)

    def arrive(self, session: BingoSession, most: int = 999) -> None:
        came = session.sales.filter(player__in=robot_accounts(), first_sale=None).count()
        places = range(came, self.count)[:most]
        for place in places:
            shelf = shelf_of(session, electronic=True)
            dice = self.cast.dice("device", session.id, place)
            order = device_order(shelf, dice)
            if not (shelf.books and order.items):
                return
            device = self._device(place)
            receipt = self._buy(session, device, order, dice)
            more = second_order(shelf, order, receipt, dice)
            if more and fits_a_device(shelf, Counter(order.items) + Counter(more.items)):
                self._buy(session, device, more, dice)
            if dice.random() < INSTANT_CHANCE:
                self._play_instant_game(session, device.account, dice.choice((50, 1_00, 2_00)))

    def buy_for(self, game: Game) -> None:
        """Have one robot who came in before this game was added buy a sheet for it."""
        session, product = game.session, game.products[0]
        lacking = robot_devices(session.id).exclude(account__faces__game=game)
        shelf = shelf_of(session, electronic=True)
        if product in shelf.offers and (device := lacking.first()):
            order = Order({product: 1}, total_cents=shelf.price_of({product: 1}))
            self._buy(session, device, order, self.cast.dice("device", game.id, device.id))

    def _buy(self, session: BingoSession, device: Device, order: Order, dice: Random) -> int:
        self.afford(session, device.account, order.total_cents)
        with dealing_by(dice):
            sale = buy(
                device_id=device.id,
                session_id=session.id,
                items=order.items,
                trade_ins=order.trade_ins,
                total_cents=order.total_cents,
            )
        self.cast.witness.bought(device.account_id, sale.number, order)
        return sale.number

    def _device(self, place: int) -> Device:
        name, till = f"{NAME} {place + 1}", self.cast.cashier
        details = NewAccount(name=name, born_on=BORN_ON, pin="0000")
        account = robot_accounts().filter(name=name).first() or enrol_player(
            actor=till, details=details, pin_hash=""
        )
        if device := account.devices.filter(ended_at=None).first():
            return device
        code = issue_pairing_code(actor=till, account_id=account.id).pairing_code
        return pair_device(code=code or "")[0]

    def afford(self, session: BingoSession, account: PlayerAccount, cents: int) -> None:
        """Deposit more at the till, if the balance will not cover `cents`."""
        short = cents - balance(account.ledger_account)
        if short <= 0:
            return
        more = divide_up(max(short, session.rules.minimum_deposit_cents), 1, NOTE_CENTS)
        by_card = self.cast.dice("deposit", session.id, account.id).random() < CARD_CHANCE
        money = TopUp(
            session_id=session.id,
            cash_cents=0 if by_card else more,
            card_cents=more if by_card else 0,
            card_reference=f"D{session.id}-{account.id}",
        )
        balances.deposit(actor=self.cast.cashier, account_id=account.id, money=money)
        self.cast.witness.deposited(
            self.cast.cashier, account.id, cash=money.cash_cents, card=money.card_cents
        )

    def _play_instant_game(self, session: BingoSession, account: PlayerAccount, cents: int) -> None:
        self.afford(session, account, cents)
        balances.spend_on_instant_game(
            actor=self.cast.cashier, account_id=account.id, amount_cents=cents, game="TapTix"
        )
        self.cast.witness.played_instant_game(account.id, cents)

    def go_home(self, session: BingoSession) -> None:
        """Cash the robots out. Where the province allows it, some keep their balance instead."""
        till, may_keep = self.cast.cashier, not session.jurisdiction.cashes_out_daily
        for account in robot_accounts():
            keeps = self.cast.dice("keeps", session.id, account.id).random() < KEEPS_BALANCE_CHANCE
            if (keeps and may_keep) or not (cents := balance(account.ledger_account)):
                continue
            top_up(self.cast, session, till, cents)
            balances.cash_out(
                actor=till,
                approver=self.cast.manager,
                account_id=account.id,
                exception="The practice hall was left." if is_overdue(account) else "",
            )
            self.cast.witness.cashed_out(till, account.id)
