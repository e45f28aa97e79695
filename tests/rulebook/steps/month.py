import pytest

from tests.rulebook.night import MONEY, cents, phrase, refused_as

SIGNED = f"(?P<amount>-?{MONEY})"
BEFORE_ANY_SESSION = "2000-01-01"
MONTH = r"(?P<month>\d{4}-\d\d)"


def signed_cents(text):
    return -cents(text[1:]) if text.startswith("-") else cents(text)


@pytest.fixture
def months_named():
    return []


def statement_of(night, month):
    return night.hall.manager.get("month-end/", month=f"{month}-01")["statement"]


def _assign(night, name):
    hall = night.hall
    known = {each["name"]: each for each in hall.manager.get("charities/")}
    charity = known.get(name) or hall.manager.post("charities/", name=name, licence_number="L-1")
    roster = hall.manager.get("charities/roster/", month=hall.session["business_date"])
    (line,) = [each for each in roster if each["session_id"] == hall.session["id"]]
    hall.manager.post(
        "charities/roster/",
        session_type=line["session_type"],
        business_date=hall.session["business_date"],
        charity_id=charity["id"],
        reason="They worked it.",
        approval=hall.chairperson.approval,
    )


@phrase('"<name>" works the session')
def works_the_session(night, name):
    _assign(night, name)


@phrase('"<name>" cannot be given the session')
def cannot_be_given_the_session(night, name):
    with refused_as("month_signed"):
        _assign(night, name)


@phrase("the hall pays <money> of out-of-pocket expenses")
def pays_out_of_pocket(night, money):
    night.hall.manager.post(
        "expenses/",
        category="out_of_pocket",
        amount_cents=money,
        payee="The volunteers",
        reference="Receipts",
        source="safe",
        session_id=night.hall.session["id"],
        approval=night.hall.chairperson.approval,
    )


@phrase("the hall is an Ontario pooling hall with <rate> marketing and a fee of <money> a session")
def pooling_hall(night, rate, money):
    night.hall.manager.post(
        "charities/sharing/",
        month=BEFORE_ANY_SESSION,
        method="ontario_pooling",
        marketing_bp=rate,
        session_fee_cents=money,
        approval=night.hall.chairperson.approval,
    )


@phrase("the charities get <rate> of the proceeds")
def percentage_hall(night, rate):
    night.hall.manager.post("charities/shares/", month=BEFORE_ANY_SESSION, share_bp=rate)


@phrase(f"the month {MONTH} shows:")
def month_shows(night, months_named, month, datatable):
    months_named.append(month)
    lines = statement_of(night, month)["lines"]
    shown = {line["name"]: line["amount_cents"] for line in lines}
    assert {name: shown[name] for name, _ in datatable} == {
        name: signed_cents(amount) for name, amount in datatable
    }


@phrase(f'"<name>" gets {SIGNED}')
def charity_gets(night, months_named, name, amount):
    """In the month that was shown last, or else in the latest session's."""
    month = months_named[-1] if months_named else night.hall.session["business_date"][:7]
    ids = {each["name"]: each["id"] for each in night.hall.manager.get("charities/")}
    shares = statement_of(night, month)["shares"]
    got = sum(each["payable_cents"] for each in shares if each["charity_id"] == ids[name])
    assert got == signed_cents(amount)


def _sign(night, month):
    signing = {"remark": "The safe was not counted.", "approval": night.hall.chairperson.approval}
    night.hall.manager.post("month-end/sign/", month=f"{month}-01", **signing)


@phrase(f"the month {MONTH} is signed")
def month_is_signed(night, month):
    _sign(night, month)


@phrase(f"the month {MONTH} cannot be signed")
def month_cannot_be_signed(night, month):
    with refused_as("month_not_ready", "month_signed"):
        _sign(night, month)
