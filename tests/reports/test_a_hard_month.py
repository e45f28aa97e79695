"""One played month, since it is slow to play, and everything that must hold of it."""

import re
from collections import Counter, defaultdict
from datetime import date
from functools import cache
from math import copysign
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from core.audit.models import AuditEntry
from hall.details.selectors.hall import the_hall
from reports.framework.registry import all_reports, get_report
from reports.framework.results import Link, value_of
from reports.framework.running import request_for, result_of
from reports.pack import pack_of
from reports.shapes.reports import ReportQuery
from sales.accounts.models import PlayerAccount
from sessions.models import BingoSession
from tests.reports.month import APRIL, PRIVATE, TUESDAY, play_month
from tests.support.hall import MONDAY

MARCH, SINCE = (MONDAY, date(2027, 3, 31)), (date(2027, 4, 1), APRIL)
PROMISE = Path(__file__).parents[2] / "docs" / "report-columns.md"
# A column or a deduction gives these their sign.
UNSIGNED = ("journal", "charities", "how-the-net-is-made-up", "wins", "turbo-games")
BEHIND = "/reports/(transactions|margin-workings|admissions)/"
PRODUCTS_PRIZES = ("by-product", "prizes_cents")  # These take in what went into pots.
OF_THE_LEDGER = "takings sales attendance margins pots people electronic player-accounts"


def every_report(first, last, names=None):
    def dates(report):
        return {"range": (first, last), "month": MARCH}.get(report.dates, (last, last))

    reports = map(get_report, names.split()) if names else all_reports()
    return {each.name: result_of(each.name, *dates(each)) for each in reports}


def columns(table, *keys):
    return list(zip(*map(table.values, keys), strict=True))


def check_the_known_figures():
    takings = result_of("takings", MONDAY, APRIL)
    assert columns(
        takings.table("by-day"), "business_date", "sales_cents", "prizes_cents", "other_cents"
    ) == [
        (MONDAY, 24_00 + 20_00 + 5_00 - 6_65, 40_00 + 10_00 + 150_00 + 3_50, -50_00),
        (TUESDAY, 10_00 + 3_00 + 158_00, 5_00 + 1_000_00 + 190_00, -5_00),
        (APRIL, -6_65, 0, -1_00),
    ]
    # Those who were refunded after the fire alarm had still come.
    assert result_of("attendance", *MARCH).table("by-session").values("players") == [3, 0, 2]
    electronic = result_of("electronic", MONDAY, MONDAY).table("by-product")
    assert dict(columns(electronic, "product", "electronic_cents"))["6 ON Regular Book"] == 0
    owed = dict(columns(result_of("owed", MARCH[1], MARCH[1]).tables[0], "what", "amount_cents"))
    assert owed["Prizes owed"] == 40_00 + 10_00 + 10_00 + 150_00 + 5_00 + 150_00
    assert (owed["Withheld for the FRO"], owed["Player balances"]) == (300_00, 47_00)
    people = result_of("people", MONDAY, MONDAY).table("by-person")
    assert [row for row in columns(people, "person", "refunds", "refunded_cents") if row[1]] == [
        ("Cashier", 3, -16_00 - 1_00 - 6_65),
        ("Unfinished Turbo games", 1, -4_00),
    ]
    overrides = result_of("people", *SINCE).table("overrides")
    assert columns(overrides, "what", "approved_by") == [("Refund", "Manager")]


def check_that_they_agree(first, last):
    made = every_report(first, last, f"{OF_THE_LEDGER} margin-workings admissions owed journal")

    def sums(report, key):
        """Each table's rows, its total, and the headline."""
        tables = [table for table in made[report].tables if key in table.totals]
        found = {sum(filter(None, table.values(key))) for table in tables}
        found |= {value_of(stat.value) for stat in made[report].stats if stat.key == key}
        (only,) = found | {table.total(key) for table in tables}
        return only

    sales, prizes = sums("sales", "net_sales_cents"), sums("takings", "prizes_cents")
    for report in ("takings", "margins", "margin-workings", "attendance"):
        assert sums(report, "sales_cents") == sales
    assert sums("electronic", "net_sales_cents") == sales
    for report in ("takings", "margins", "margin-workings"):
        assert sums(report, "margin_cents") == sales - prizes
    assert sums("attendance", "players") == value_of(made["admissions"].stats[0].value)
    assert sums("pots", "at_the_end_cents") == sums("owed", "balance_cents")
    for key in ("voided_cents", "refunded_cents"):
        assert sums("people", key) == sums("sales", key)

    credits = Counter()
    for account, nature, debit, credit in columns(
        made["journal"].table("journal"), "account", "type", "debit_cents", "credit_cents"
    ):
        credits.update(dict.fromkeys((account, nature), (credit or 0) - (debit or 0)))
    assert credits["Income"] + credits["Expense"] == sums("takings", "net_cents")
    assert credits["over_short"] == sums("people", "over_or_short_cents")
    eve = date.fromordinal(first.toordinal() - 1)
    before = result_of("owed", eve, eve).tables[0].total("amount_cents")
    assert before + credits["Liability"] == made["owed"].tables[0].total("amount_cents")
    statement = result_of("charities", first.replace(day=1), last).table("working")
    assert sum(statement.values("amount_cents")[-3:]) == sums("takings", "net_cents")


def check_each_pack_against_its_day():
    session = BingoSession.objects.get(business_date=MONDAY)
    pack = {stat.key: stat.value for stat in pack_of(session, the_hall()).stats}
    day = {s.key: value_of(s.value) for s in result_of("takings", MONDAY, MONDAY).stats}
    assert pack == {
        name: day[name] for name in ("sales_cents", "prizes_cents", "other_cents", "net_cents")
    } | {"players": 3}


def figures_in(result):
    for table in result.tables:
        for row in [*table.rows, *filter(None, [table.total_row])]:
            for column, cell in zip(table.columns, row, strict=True):
                yield table.name, column, cell
    yield from (("", stat, stat.value) for stat in result.stats)


def opened(url):
    _, _, name, _ = urlsplit(url).path.split("/")
    report = get_report(name)
    result = report.build(request_for(report, ReportQuery(**dict(parse_qsl(urlsplit(url).query)))))
    stats = {stat.key: value_of(stat.value) for stat in result.stats}
    if name == "transactions":
        assert sum(result.tables[0].values("amount_cents")) == stats["total_cents"]
    return stats


def check_that_each_figure_opens(made):
    """Every sum of the ledger has a link. The first and last of each column are followed."""
    links = defaultdict(list)
    for name, result in made.items():
        for table, column, cell in figures_in(result):
            summed = getattr(column, "summed", column.key != "spend_a_head_cents")
            if name in OF_THE_LEDGER.split() and column.kind == "money" and summed:
                assert isinstance(cell, Link) or not cell, (name, table, column.key)
            if isinstance(cell, Link) and cell.value and re.match(BEHIND, cell.url):
                links[name, table, column.key].append(cell)
    assert len(links) > 100
    open_once = cache(opened)
    for (name, table, key), cells in links.items():
        for cell in {cells[0], cells[-1]}:
            stats = open_once(cell.url)
            if "margin_cents" in stats:
                found = stats[key] + stats["into_pots_cents"] * ((table, key) == PRODUCTS_PRIZES)
            elif name == "journal":
                found = stats["total_cents"]
            else:
                found = stats.get(
                    "balance_at_the_end_cents", stats.get("total_cents", stats.get("players"))
                )
            if {name, table} & {*UNSIGNED} or (table, key) == ("", "won_cents"):
                found = copysign(found, cell.value)
            assert cell.value == found, (name, table, cell.url)


def check_that_nobody_is_named(made):
    everything = str([*made.values(), *AuditEntry.objects.values_list("facts")])
    everything += str([pack_of(each, the_hall()) for each in BingoSession.objects.all()])
    codes = PlayerAccount.objects.values_list("code", flat=True)
    private = ["Winner Name", "Passport", "F-77", "Barred Person", *PRIVATE.values(), *codes]
    assert [each for each in private if each in everything] == []
    assert "Helper" not in str(made["audit-trail"])


def promise_of(made):
    for report in all_reports():
        result, filters = made[report.name], [each.name for each in report.filters]
        parts = {"Filters": filters, "Headlines": [stat.key for stat in result.stats]}
        parts |= {f"`{t.name}`": [column.key for column in t.columns] for t in result.tables}
        yield f"## {report.name}"
        for name, keys in parts.items():
            assert len(set(keys)) == len(keys) and "links" not in keys, name
            if keys:
                yield f"- {name}: {', '.join(keys)}"


def test_a_hard_month(hall):
    play_month(hall)
    check_the_known_figures()
    for dates in (MARCH, SINCE):
        check_that_they_agree(*dates)
    check_each_pack_against_its_day()
    made = every_report(MONDAY, APRIL)
    check_that_nobody_is_named(made)
    check_that_each_figure_opens(made)
    promised = [line for line in PROMISE.read_text().splitlines() if line.startswith(("##", "- "))]
    assert list(promise_of(made)) == promised
