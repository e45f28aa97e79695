"""These classes hold the rest of the hall's set-up, which a program is checked against."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from games.plans import GamePlan, PaperPlan, PartPlan, ProgramPlan
from games.rules.linking import Links
from games.rules.part_terms import fewest_calls
from hall.house_rules import HouseRules
from progressives.rules.plan import PotPlan
from sessions.plans import ProductPlan


@dataclass(frozen=True)
class PricedType:
    """This is a type of session, with its present prices."""

    code: str
    name: str
    prices_cents: Mapping[str, int]
    packaged: frozenset[str] = frozenset()  # The products that are in its packages.

    def plays(self, game: GamePlan) -> bool:
        return any(paper.product in self.prices_cents for paper in game.papers)

    def feeds(self, pot: PotPlan) -> bool:
        return self.code in (pot.session_types or [self.code])


@dataclass(frozen=True)
class HallSetup:
    products: Mapping[str, ProductPlan]
    dual_perms: Mapping[str, bool]  # Every perm, and whether it is Dual Dab.
    pattern_sizes: Mapping[str, int]  # The fewest numbers that can cover each pattern.
    pots: Mapping[str, PotPlan]
    retired_pots: frozenset[str]
    priced_types: Mapping[str, PricedType]
    rules: HouseRules
    programs: Sequence[ProgramPlan] = ()  # Those that are saved.
    pattern_ways: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    links: Links = field(default_factory=dict)  # Those that the hall is in.

    def is_dual(self, paper: PaperPlan) -> bool:
        return self.dual_perms.get(paper.perm, False) if paper.perm else paper.dual

    def fewest_calls(self, game: GamePlan, part: PartPlan) -> int:
        """Return the fewest calls that can complete the part, allowing for free numbers."""
        calling = game.calling(self.rules)
        if calling.is_plain:
            return self.pattern_sizes[part.pattern]
        return fewest_calls(self.pattern_ways.get(part.pattern, ()), calling)

    def types_playing(self, program: ProgramPlan) -> list[PricedType]:
        named = [each for code, each in self.priced_types.items() if code in program.session_types]
        return [each for each in named if each.prices_cents]

    def pots_in(self, game: GamePlan, priced_type: PricedType | None) -> list[PotPlan]:
        """List the pots that a game really plays for in that type of session."""
        codes = [] if game.mock else [*game.lucky_pots, *(part.pot for part in game.parts)]
        pots = [pot for code, pot in self.pots.items() if code in codes]
        return [
            pot
            for pot in pots
            if pot.code not in self.retired_pots
            and (priced_type is None or priced_type.feeds(pot))
            and (priced_type is None or pot.ticket in {*priced_type.prices_cents, None})
        ]


@dataclass(frozen=True)
class Finding:
    """An error stops the program from being saved. A warning does not."""

    level: Literal["error", "warning"]
    code: str
    message: str
    game: int | None = None  # Its place in the program, from 0.


Findings = Iterator[Finding]


def error(code: str, message: str, game: int | None = None) -> Finding:
    return Finding("error", code, message, game)


def warning(code: str, message: str, game: int | None = None) -> Finding:
    return Finding("warning", code, message, game)
