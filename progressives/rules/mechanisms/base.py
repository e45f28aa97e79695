"""This is what every mechanism of a pot has in common."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from progressives.rules.plan import PotPlan


class Mechanism:
    """A mechanism sees the whole plan, since it must check that it fits the others."""

    key: ClassVar[str]
    # The pot's form offers the choice with these words.
    title: ClassVar[str]
    meaning: ClassVar[str]
    # The form shows these fields only while a mechanism that lists them is chosen.
    settings: ClassVar[tuple[str, ...]] = ()
    # A side game makes its own pot, so the form does not offer such a mechanism.
    of_side_game: ClassVar[bool] = False

    def __init__(self, plan: "PotPlan") -> None:
        self.plan = plan

    def faults(self) -> Iterator[str]:
        """Yield each reason why the plan cannot be saved with this mechanism."""
        yield from ()
