"""These are the roles in a hall. One person may hold several."""

from enum import StrEnum
from typing import NamedTuple


class Role(StrEnum):
    CASHIER = "cashier"
    CALLER = "caller"
    RUNNER = "runner"
    PAYMASTER = "paymaster"
    MANAGER = "manager"
    CHAIRPERSON = "chairperson"
    AUDITOR = "auditor"


CASHIER = Role.CASHIER
CALLER = Role.CALLER
RUNNER = Role.RUNNER
PAYMASTER = Role.PAYMASTER
MANAGER = Role.MANAGER
CHAIRPERSON = Role.CHAIRPERSON
AUDITOR = Role.AUDITOR

STAFF = tuple(Role)
OVERSEERS = (MANAGER, CHAIRPERSON, AUDITOR)
SECOND_PERSONS = (MANAGER, CHAIRPERSON, PAYMASTER)


class Job(NamedTuple):
    duty: str
    landing_page: str
    icon: str


JOBS = {
    CASHIER: Job("Sell books and tickets, take the money and print receipts.", "/till/", "till"),
    CALLER: Job("Call the balls, stop for a bingo and check the winning face.", "/console/", "mic"),
    RUNNER: Job("Sell paper on the floor, and pay small prizes at the seat.", "/runner/", "ticket"),
    PAYMASTER: Job("Pay the winners, check their ID and print prize slips.", "/payouts/", "cash"),
    MANAGER: Job("Run the night, approve refunds and set up the hall.", "/tonight/", "settings"),
    CHAIRPERSON: Job("Speak for the charity, and sign the night's reports.", "/reports/", "star"),
    AUDITOR: Job("Read every report and record. Change nothing.", "/reports/", "shield"),
}
