"""This module puts the robots together as one crew."""

from demo.robots.caller import Caller
from demo.robots.cashier import USUAL_PLAYERS, Cashier
from demo.robots.cast import Cast
from demo.robots.crowd import Crowd
from demo.robots.extras import Extras
from demo.robots.manager import Manager
from demo.robots.mishaps import Mishaps
from demo.robots.money.team import MoneyTeam
from demo.robots.paymaster import Paymaster
from demo.robots.regulars import Regulars
from demo.robots.runner import Runner
from demo.robots.turbo import TurboCrowd


class Crew:
    """A crew is one robot for each job, and the crowd that they serve."""

    def __init__(self, cast: Cast, players: int = USUAL_PLAYERS) -> None:
        self.cast = cast
        self.crowd = Crowd(cast)
        self.caller = Caller(cast, self.crowd)
        self.cashier = Cashier(cast, players)
        self.extras = Extras(cast)
        self.paymaster = Paymaster(cast)
        self.mishaps = Mishaps(cast, self.paymaster)
        self.regulars = Regulars(cast, players)
        self.turbo = TurboCrowd(cast, self.regulars)
        self.money = MoneyTeam(cast, players)
        self.manager = Manager(cast, players, self.regulars, self.money)
        self.runner = Runner(cast, players)
