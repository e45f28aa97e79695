"""This report lists the prizes held for a Family Responsibility Office (FRO) check."""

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
    "prize__number": serial("slip", "Slip"),
    "prize__session__business_date": day("won_on", "Won"),
    "game": text("game", "Game"),
    "prize__amount_cents": money("prize_cents", "Prize"),
    "result": text("result", "Result"),
    "released_at": moment("checked_at", "Checked"),
    "released_by": text("checked_by", "Checked by"),
    "withheld_cents": money("to_withhold_cents", "To withhold"),
    "prize__payments__at": moment("paid_at", "Paid"),
    "prize__payments__withheld_cents": money("withheld_cents", "Withheld"),
    "prize__payments__remittance__at": moment("remitted_at", "Remitted"),
    "cheque": serial("cheque", "Cheque"),
}


def _checks(request: ReportRequest) -> tuple[Table, int]:
    """Return the table of checks, and how many of them are still waiting."""
    cheques = Cheque.objects.filter(remittance__payment__prize=OuterRef("prize"), spoiled_at=None)
    holds = Hold.objects.filter(
        kind=Hold.Kind.FRO, prize__session__business_date__range=request.dates
    )
    found = holds.annotate(game=game_name("prize__"), cheque=Subquery(cheques.values("number")[:1]))
    rows, waiting, people = [], 0, past_staff_names()
    for each in found.order_by("prize__number").values(*FIELDS, "prize__status"):
        if each["released_by"]:
            each["released_by"] = people.before(each["released_by"], each["released_at"])
        cancelled = each["prize__status"] == "cancelled"
        waiting += not (cancelled or each["result"])
        result = "Prize cancelled" if cancelled else RESULTS.get(each["result"], each["result"])
        rows.append([result if name == "result" else each[name] for name in FIELDS])
    return Table(
        "checks", "Checks", list(FIELDS.values()), rows, empty="No prize needed a check."
    ), waiting


def _account(request: ReportRequest) -> Table:
    held = accounts.WITHHELD
    before = balances_at(request.first - timedelta(days=1), [held])[held]
    transfers = Transfer.objects.filter(business_date__range=request.dates)
    withheld, remitted = (
        side.aggregate(cents=Sum("amount_cents", default=0))["cents"]
        for side in (transfers.filter(credit=held), transfers.filter(debit=held))
    )
    rows: list[tuple[str, Cell]] = [
        ("Brought forward", brought_forward(request, before, held)),
        (
            "Withheld from prizes paid in these dates",
            opening(request, withheld, held, against=accounts.PRIZES_OWED),
        ),
        ("Remitted", opening(request, -remitted, held, against=accounts.BANK)),
    ]
    totals: dict[str, Cell] = {
        "what": "Still to remit",
        "amount_cents": opening(request, before + withheld - remitted, held),
    }
    return Table(
        "money-withheld",
        "Money withheld",
        [text("what", "What"), money("amount_cents", "Amount")],
        rows,
        totals,
    )


@report(
    "fro",
    "FRO register",
    "Each prize held for a Family Responsibility Office check, and what was withheld.",
    group="Controls",
    place=2,
    icon="shield",
    listed_in=lambda province: province.large_prize_hold == "fro",
)
def fro_register(request: ReportRequest) -> Result:
    checks, waiting = _checks(request)
    account = _account(request)
    return Result(
        [checks, account],
        stats=[
            Stat("prizes_held", "Prizes held", len(checks.rows), "count"),
            Stat(
                "still_waiting", "Still waiting", waiting, "count", tone="warn" if waiting else ""
            ),
            Stat("still_to_remit_cents", "Still to remit", account.totals["amount_cents"]),
        ],
        notes=[
            "No report names a winner. Their details and the FRO's reference are kept with the "
            "prize slip, where each viewing is recorded."
        ],
    )
