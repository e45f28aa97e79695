from collections.abc import Iterable
from typing import Any

from reports.framework.results import Cell, Column, Link, Stat, value_of
from reports.framework.running import ReportOutput
from reports.shapes.reports import ReportAnswer, ReportColumn, ReportStat, ReportTable


def _row(cells: Iterable[tuple[str, Cell]]) -> dict[str, Any]:
    keyed = dict(cells)
    links = {key: cell.url for key, cell in keyed.items() if isinstance(cell, Link)}
    return {key: value_of(cell) for key, cell in keyed.items()} | {"links": links}


def _keys(columns: Iterable[Column]) -> dict[str, str]:
    return {column.label: column.key for column in columns}


def _stat(stat: Stat) -> ReportStat:
    return ReportStat(
        key=stat.key,
        label=stat.label,
        kind=stat.kind,
        value=value_of(stat.value),
        link=stat.value.url if isinstance(stat.value, Link) else None,
        note=stat.note,
    )


def answer_of(made: ReportOutput) -> ReportAnswer:
    tables = []
    for table in made.result.tables:
        keys = _keys(table.columns)
        tables.append(
            ReportTable(
                name=table.name,
                title=table.title,
                columns=[ReportColumn.model_validate(column) for column in table.columns],
                rows=[_row(zip(keys.values(), row, strict=True)) for row in table.rows],
                totals=_row((keys[label], cell) for label, cell in table.totals.items()),
                row_count=table.row_count or 0,
                page=made.wanted.page_of(table.title),
                note=table.note,
            )
        )
    return ReportAnswer(
        name=made.name,
        title=made.title,
        first=made.wanted.first,
        last=made.wanted.last,
        filters=dict(made.wanted.filters),
        made_at=made.at,
        audit_entry=made.audit_entry,
        stats=[_stat(stat) for stat in made.result.stats],
        tables=tables,
        notes=list(made.result.notes),
    )


def json_file(made: ReportOutput) -> bytes:
    return answer_of(made).model_dump_json(indent=1).encode() + b"\n"
