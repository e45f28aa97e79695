"""What each report says of a hall, small enough to keep: its columns, totals and row counts."""

from datetime import date

from django.db.models import Max, Min

from progressives.models import Pot
from reports.framework.registry import all_reports
from reports.framework.results import value_of
from reports.framework.running import result_of
from sessions.models import BingoSession


def report_figures():
    """By "report/table/column". A column with no total has None."""
    played = BingoSession.objects.aggregate(first=Min("business_date"), last=Max("business_date"))
    figures = {}
    for report in all_reports():
        for table in result_of(report.name, played["first"], played["last"]).tables:
            figures[f"{report.name}/{table.name}"] = len(table.rows)
            for column in table.columns:
                total = value_of(table.totals.get(column.key))
                key = f"{report.name}/{table.name}/{column.key}"
                figures[key] = str(total) if isinstance(total, date) else total
    # Release 1.0.0 did not forecast Turbo's pot.
    figures["forecast/pots"] -= Pot.objects.filter(code="turbo_challenge").count()
    return figures
