"""These classes hold the prices, prizes and pots at one moment, to compare with another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from games.plans import GamePlan, ProgramPlan
from games.rules.calendar import program_on
from hall.house_rules import HouseRules
from progressives.rules.plan import PotPlan
from sessions.plans import PriceListPlan, ProductPlan
from tickets.breakopens.rules.plan import TicketPlan
from tickets.raffles.rules.plan import RafflePlan


@dataclass(frozen=True)
class PotToday:
    plan: PotPlan
    retired: bool
    balance_cents: int
    seed_cents: int
    count: int | None
    summary: Sequence[str]

    @property
    def held_cents(self) -> int:
        return self.balance_cents + self.seed_cents


@dataclass(frozen=True)
class SetupSnapshot:
    """This holds the set-up as it stands at one moment. Each mapping is keyed by code."""

    today: date
    session_names: Mapping[str, str]
    product_names: Mapping[str, str]
    products: Mapping[str, ProductPlan]
    price_lists: Sequence[PriceListPlan]  # Those in force or to come, earliest first.
    programs: Sequence[ProgramPlan]
    pots: Mapping[str, PotToday]
    events: Mapping[str, str]  # The name of today's special event, by its type of session.
    rules: HouseRules
    raffles: Mapping[str, RafflePlan]
    ticket_types: Mapping[str, TicketPlan]

    def lists_of(self, session_type: str) -> list[PriceListPlan]:
        return [each for each in self.price_lists if each.session_type == session_type]

    def list_on(self, session_type: str, day: date) -> PriceListPlan | None:
        started = [each for each in self.lists_of(session_type) if each.starts_on <= day]
        return started[-1] if started else None

    def prices_on(self, session_type: str, day: date) -> Mapping[str, int]:
        in_force = self.list_on(session_type, day)
        return in_force.prices_cents if in_force else {}

    def games_today(self, session_type: str) -> list[GamePlan]:
        sold = self.prices_on(session_type, self.today)
        program = program_on(self.programs, session_type, self.today)
        games = program.games if program else ()
        return [game for game in games if any(paper.product in sold for paper in game.papers)]
