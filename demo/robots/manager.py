"""This is the robot manager, who opens sessions, gives floats, counts, banks and closes."""

from demo.robots import stock
from demo.robots.cast import ROBOTS, Cast
from demo.robots.floats import hand_out, pieces_of
from demo.robots.money.team import MoneyTeam
from demo.robots.regulars import Regulars
from demo.robots.runner import FLOOR_PAPER
from demo.samples.charities import take_a_turn
from floor.calling.services.games import abandon_game
from floor.closing.services.sessions import close_session, end_session, open_session
from hall.staff.models import Staff
from hall.staff.roles import CASHIER, PAYMASTER, RUNNER, Role
from ledger import accounts
from ledger.selectors import balance
from sales.cash.models.drawers import CashMove, Drawer
from sales.cash.selectors.us_cash import notes_taken
from sales.cash.services import safe
from sales.cash.services.drawers import count_drawer
from sessions.models import BingoSession, ProductKind
from sessions.selectors.schedule import Scheduled, business_date_now
from sessions.selectors.sessions import open_sessions

SAFE_CENTS = 10_000_00
BANKING_STEP_CENTS = 1_000_00
FLOATS_CENTS = {CASHIER: 200_00, RUNNER: 300_00, PAYMASTER: 2_000_00}
PAPER_A_PLAYER = 6
MISCOUNT_CHANCE = 0.2
MISCOUNTS_CENTS = (-10_00, -5_00, -2_00, -1_00, -25, 25, 1_00, 2_00)


class Manager:
    def __init__(self, cast: Cast, players: int, regulars: Regulars, money: MoneyTeam) -> None:
        self._money = money
        self.cast, self.actor, self._regulars = cast, cast.manager, regulars
        self._till_paper = max(players * PAPER_A_PLAYER, 100)

    def open(self, scheduled: Scheduled) -> BingoSession:
        session = open_session(
            actor=self.actor,
            session_type=scheduled.session_type.code,
            business_date=scheduled.business_date,
        )
        take_a_turn(actor=self.actor, session=session)
        self.cast.witness.opened(session)
        return session

    def skip_linked_games(self, session: BingoSession) -> None:
        """No other hall can keep up with a night that is played at once."""
        for game in session.games.exclude(link=""):
            reason = "The other halls do not play a simulated night."
            abandon_game(actor=self.actor, approver=None, game_id=game.id, reason=reason)

    def equip(self, session: BingoSession, holder: Staff, job: Role) -> None:
        """Give a float, and paper to a seller, unless somebody has already given them either."""
        floats = CashMove.objects.filter(to_drawer__session=session, to_drawer__staff=holder)
        if floats.exists() or session.paper_moves.filter(holder=holder).exists():
            return
        hand_out(self.cast, session, holder, FLOATS_CENTS[job])
        sold = session.offers.exclude(kind=ProductKind.GOODS).values_list("code", flat=True)
        if job == CASHIER:
            stock.issue(self.cast, session, holder, dict.fromkeys(sold, self._till_paper))
        elif job == RUNNER:
            carried = [code for code in sold if code in FLOOR_PAPER]
            stock.issue(self.cast, session, holder, dict.fromkeys(carried, self._till_paper // 5))

    def equip_robots(self, session: BingoSession) -> None:
        self.equip(session, self.cast.cashier, CASHIER)
        self.equip(session, self.cast.runner, RUNNER)
        self.equip(session, self.cast.paymaster, PAYMASTER)

    def cash_up(self, session: BingoSession, *, robots_only: bool = False) -> None:
        """Take back the paper of everyone whose drawer is open, and count it."""
        if not session.closed_at and open_sessions() in ([], [session]):
            self._regulars.go_home(session)
        drawers = session.drawers.filter(closed_at=None).select_related("staff")
        due = [each for each in drawers if not robots_only or each.staff.username in ROBOTS]
        if due:
            stock.take_back(self.cast, session, {drawer.staff_id for drawer in due})
        for drawer in due:
            self.count(drawer)

    def count(self, drawer: Drawer) -> None:
        """Count a drawer, which is now and then a little over or short."""
        dice = self.cast.dice("count", drawer.id)
        out = dice.choice(MISCOUNTS_CENTS) if dice.random() < MISCOUNT_CHANCE else 0
        pieces = pieces_of(max(balance(drawer.account) + out, 0))
        by = drawer.staff if drawer.staff.username in ROBOTS else self.actor
        count_drawer(
            actor=by, drawer_id=drawer.id, pieces=pieces, us_cents=notes_taken(drawer).us_cents
        )
        cents = sum(int(worth) * count for worth, count in pieces.items())
        self.cast.witness.counted(drawer.staff, cents)

    def close(self, session: BingoSession, reason: str = "") -> None:
        self._money.after_play(session)
        if session.is_open:
            end_session(actor=self.actor, session_id=session.id, reason=reason)
            self.cast.witness.ended()
        self.cash_up(session)
        signer = self.cast.chairperson
        close_session(actor=self.actor, approver=signer, session_id=session.id, reason=reason)
        self._bank()
        self._money.after_the_close(session)

    def _bank(self) -> None:
        spare = balance(accounts.SAFE) - SAFE_CENTS
        cents = int(spare / BANKING_STEP_CENTS) * BANKING_STEP_CENTS
        if cents > 0:
            safe.deposit(actor=self.actor, pieces=pieces_of(cents))
        elif cents < 0:
            safe.withdraw(actor=self.actor, amount_cents=-cents)
        self.cast.witness.banked(cents)
        self.cast.witness.money.banked(business_date_now(), cents)
