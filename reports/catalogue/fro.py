from datetime import timedelta

from django.db.models import OuterRef, Subquery, Sum

from hall.details.selectors.past_names import past_staff_names
from ledger import accounts
from ledger.models import Transfer
from reports.framework import (
    Cell,
    ReportRequest,
    Result,
    Stat,
    Table,
    day,
    moment,
    money,
    report,
    serial,
    text,
)
from reports.selectors.accounts import balances_at
from reports.selectors.links import brought_forward, opening
from verification.prizes.models.payments import Cheque
from verification.prizes.models.prizes import Hold
from verification.prizes.selectors.prizes import game_name

RESULTS = {"": "Waiting", "clear": "Clear", "withhold": "Withhold", "allowed": "Paid unchecked"}
FIELDS = {
    "prize__number": serial("Slip"),
    "prize__session__business_date": day("Won"),
    "game": text("Game"),
    "prize__amount_cents": money("Prize"),
    "result": text("Result"),
    "released_at": moment("Checked"),
    "released_by": text("Checked by"),
    "withheld_cents": money("To withhold"),
    "prize__payments__at": moment("Paid"),
    "prize__payments__withheld_cents": money("Withheld"),
    "prize__payments__remittance__at": moment("Remitted"),
    "cheque": serial("Cheque"),
}


def _checks(wanted: ReportRequest) -> Table:
    cheques = Cheque.objects.filter(remittance__payment__prize=OuterRef("prize"), spoiled_at=None)
    holds = Hold.objects.filter(
        kind=Hold.Kind.FRO, prize__session__business_date__range=wanted.dates
    )
    found = holds.annotate(game=game_name("prize__"), cheque=Subquery(cheques.values("number")[:1]))
    rows, people = [], past_staff_names()
    for each in found.order_by("prize__number").values(*FIELDS, "prize__status"):
        if each["released_by"]:
            each["released_by"] = people.before(each["released_by"], each["released_at"])
        cancelled = each["prize__status"] == "cancelled"
        result = "Prize cancelled" if cancelled else RESULTS.get(each["result"], each["result"])
        rows.append([result if name == "result" else each[name] for name in FIELDS])
    return Table("Checks", list(FIELDS.values()), rows, empty="No prize needed a check.")


def _account(wanted: ReportRequest) -> Table:
    held = accounts.WITHHELD
    before = balances_at(wanted.first - timedelta(days=1), [held])[held]
    transfers = Transfer.objects.filter(business_date__range=wanted.dates)
    withheld, remitted = (
        side.aggregate(cents=Sum("amount_cents", default=0))["cents"]
        for side in (transfers.filter(credit=held), transfers.filter(debit=held))
    )
    rows: list[tuple[str, Cell]] = [
        ("Brought forward", brought_forward(wanted, before, held)),
        (
            "Withheld from prizes paid in these dates",
            opening(wanted, withheld, held, against=accounts.PRIZES_OWED),
        ),
        ("Remitted", opening(wanted, -remitted, held, against=accounts.BANK)),
    ]
    totals: dict[str, Cell] = {
        "What": "Still to remit",
        "Amount": opening(wanted, before + withheld - remitted, held),
    }
    return Table("Money withheld", [text("What"), money("Amount")], rows, totals)


@report(
    "fro",
    "FRO register",
    "Each prize held for a Family Responsibility Office check, and what was withheld.",
    group="Controls",
    place=2,
    icon="shield",
    suits=lambda province: province.large_prize_hold == "fro",
)
def fro_register(wanted: ReportRequest) -> Result:
    checks, account = _checks(wanted), _account(wanted)
    waiting = checks.values("Result").count("Waiting")
    return Result(
        [checks, account],
        stats=[
            Stat("Prizes held", len(checks.rows), "count"),
            Stat("Still waiting", waiting, "count", tone="warn" if waiting else ""),
            Stat("Still to remit", account.totals["Amount"]),
        ],
        notes=[
            "No report names a winner. Their details and the FRO's reference are kept with the "
            "prize slip, where each viewing is recorded."
        ],
    )
