"""This module holds the robots' staff records, and their seeded random numbers."""

from dataclasses import dataclass, field
from random import Random

from demo.robots.witness import Witness
from hall.staff.models import Staff
from hall.staff.roles import CALLER, CASHIER, CHAIRPERSON, MANAGER, PAYMASTER, RUNNER

ROBOTS = {
    f"robot-{role}": role for role in (CASHIER, CALLER, RUNNER, PAYMASTER, MANAGER, CHAIRPERSON)
}


@dataclass(frozen=True)
class Cast:
    cashier: Staff
    caller: Staff
    runner: Staff
    paymaster: Staff
    manager: Staff
    chairperson: Staff
    seed: int | str
    witness: Witness = field(default_factory=Witness)

    def dice(self, *occasion: object) -> Random:
        """Return random numbers for an occasion.

        The same occasion always gets the same numbers, so a robot has nothing to remember.
        """
        return Random(repr((self.seed, *occasion)))


def are_hired() -> bool:
    return Staff.objects.filter(username__in=ROBOTS).count() == len(ROBOTS)


def the_cast(seed: int | str, witness: Witness | None = None) -> Cast:
    staff = {
        ROBOTS[each.username].value: each for each in Staff.objects.filter(username__in=ROBOTS)
    }
    return Cast(**staff, seed=seed, witness=witness or Witness())
