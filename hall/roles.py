"""The jobs in a hall. One person may hold several."""

from enum import StrEnum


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
