"""This module puts these robots to work at the right moments of a session."""

from collections.abc import Collection

from demo.robots.cast import Cast
from demo.robots.money.canteen import Canteen
from demo.robots.money.deals import DealSeller
from demo.robots.money.office import Office
from demo.robots.money.raffles import RaffleSellers
from demo.samples.money import has_other_lines
from sessions.models import BingoSession


class MoneyTeam:
    """Each method can be called again, and does only what is left.

    `people_at` holds the stations whose work is left to a person. In a hall that has only bingo,
    the office has no work either.
    """

    def __init__(self, cast: Cast, players: int) -> None:
        self.canteen, self.deals = Canteen(cast, players), DealSeller(cast)
        self.raffles, self.office = RaffleSellers(cast, players), Office(cast)

    def before_play(self, session: BingoSession, people_at: Collection[str] = ()) -> None:
        self.canteen.serve(session)
        if "break-opens" in people_at:
            self.deals.stock_the_store()
        else:
            self.deals.take_out(session)
        if "raffles" not in people_at:
            self.raffles.sell(session)
        if "office" not in people_at and has_other_lines():
            self.office.do_the_week()
            self.office.pay_volunteers(session)

    def end_last_month(self) -> None:
        """Only the simulator asks for this. A running hall leaves its months to a person."""
        if has_other_lines():
            self.office.sign_last_month()

    def after_play(self, session: BingoSession, people_at: Collection[str] = ()) -> None:
        """Do whatever would stop the close. The robots always return their own deals."""
        left_to_a_person = "break-opens" in people_at
        self.deals.bring_back(session, robots_only=left_to_a_person)
        if not left_to_a_person:
            self.deals.decide_events(session)
        if "raffles" not in people_at:
            self.raffles.draw(session)

    def after_the_close(self, session: BingoSession) -> None:
        if has_other_lines():
            self.office.count_at_months_end(session)
