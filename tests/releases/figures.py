"""What each report says of a hall, small enough to keep: its columns, totals and row counts."""

from datetime import date

from django.db.models import Max, Min

from links.books.selectors.accounts import books_of
from links.joining.models import Link
from links.play.selectors import game_state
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


def _numbers(value):
    """An answer without its words, which may change."""
    if isinstance(value, dict):
        return {key: _numbers(each) for key, each in value.items() if not isinstance(each, str)}
    if isinstance(value, list):
        return [_numbers(each) for each in value if not isinstance(each, str)]
    return value


def link_figures():
    """Each link's books and games, which no report has, by their addresses in the API."""
    answers = {}
    for link in Link.objects.all():
        answers[f"links/{link.pk}/books"] = books_of(link)
        for linked in link.games.all():
            answers[f"games/{linked.game_id}/link"] = game_state(linked.game_id)
    return {name: _numbers(answer.model_dump(mode="json")) for name, answer in answers.items()}
