"""Keeping a SampleHall's books."""

from datetime import date, time

from tests.support.hall import MONDAY

APRIL = date(2027, 4, 1)


def approved(hall, address, **body):
    return hall.manager.post(address, approval=hall.chairperson.approval, **body)


def spend(hall, cents, **more):
    usual = {"category": "out_of_pocket", "payee": "Ann", "reference": "R1", "source": "safe"}
    return approved(hall, "expenses/", amount_cents=cents, **usual | more)


def settle(hall, account, cents, way="payments", **more):
    facts = {"account": account, "amount_cents": cents, "source": "bank", "reference": "101"}
    return approved(hall, f"debts/{way}/", **facts | more)


def pool(hall, month=MONDAY, **rates):
    return approved(hall, "charities/sharing/", month=str(month), method="ontario_pooling", **rates)


def month_end(hall, month=MONDAY):
    return hall.auditor.get("month-end/", month=str(month))


def lines(hall, month=MONDAY):
    found = month_end(hall, month)["statement"]["lines"]
    return {line["code"]: line["amount_cents"] for line in found}


def sign(hall, month=MONDAY, **more):
    return approved(hall, "month-end/sign/", month=str(month), **{"remark": "Agreed."} | more)


def into_april(hall):
    hall.set_clock(APRIL, time(12))


def owed(hall):
    return {debt["account"]: debt["due_cents"] for debt in hall.auditor.get("debts/")}
