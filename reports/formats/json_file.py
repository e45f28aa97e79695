"""This module shapes a report as the API's answer, which is also its JSON file."""

from collections.abc import Mapping
from typing import Any

from reports.framework.results import Cell, Link, Stat, by_key, value_of
from reports.framework.running import ReportOutput
from reports.shapes.reports import ReportAnswer, ReportColumn, ReportStat, ReportTable


def _row(keyed: Mapping[str, Cell]) -> dict[str, Any]:
    links = {key: cell.url for key, cell in keyed.items() if isinstance(cell, Link)}
    return {key: value_of(cell) for key, cell in keyed.items()} | {"links": links}


def _stat(stat: Stat) -> ReportStat:
    return ReportStat(
        key=stat.key,
        label=stat.label,
        kind=stat.kind,
        value=value_of(stat.value),
        link=stat.value.url if isinstance(stat.value, Link) else None,
        note=stat.note,
    )


def answer_of(output: ReportOutput) -> ReportAnswer:
    tables = []
    for table in output.result.tables:
        tables.append(
            ReportTable(
                name=table.name,
                title=table.title,
                columns=[ReportColumn.model_validate(column) for column in table.columns],
                rows=[_row(by_key(table.columns, row)) for row in table.rows],
                totals=_row(table.totals),
                row_count=table.row_count or 0,
                page=output.request.page_of(table.name),
                note=table.note,
            )
        )
    return ReportAnswer(
        name=output.name,
        title=output.title,
        first=output.request.first,
        last=output.request.last,
        filters=dict(output.request.filters),
        made_at=output.at,
        audit_entry=output.audit_entry,
        stats=[_stat(stat) for stat in output.result.stats],
        tables=tables,
        notes=list(output.result.notes),
    )


def json_file(output: ReportOutput) -> bytes:
    return answer_of(output).model_dump_json(indent=1).encode() + b"\n"
