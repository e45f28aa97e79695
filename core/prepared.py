"""This module compiles a query once, for the few that every ball and every sale makes.

Django takes ten times as long to write such a query's SQL as the database takes to answer it.

    @prepared
    def offers_of(session_id: int) -> QuerySet[Offer]:
        return Offer.objects.filter(session_id=session_id)

    offers_of(7)  # A list, read from the database now.

The function is called once, with stand-ins, so it may only hand its arguments to lookups. They
are whole numbers or text. It reads one model's columns: no `select_related` or annotations.

Django has no public way to compile a queryset, so this file, and no other, asks its compiler for
the SQL and the column converters. That is why pyproject.toml holds Django to one feature release.
"""

from collections.abc import Callable, Sequence
from functools import cache, wraps
from itertools import chain
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, JSONField, Model, QuerySet
from pydantic_core import from_json

M = TypeVar("M", bound=Model)
P = ParamSpec("P")

ROWS_A_STATEMENT = 500


class _Place(int):
    """This marks a parameter of the SQL with the position of the argument that fills it."""


class _StandIn(Expression):
    def __init__(self, place: int) -> None:
        super().__init__(output_field=Field())
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[int]]:
        return "%s", (_Place(self.place),)


def _json(text: str | None, _column: Any, _connection: Any) -> Any:
    return text and from_json(text)


def prepared(make: Callable[P, QuerySet[M]]) -> Callable[P, list[M]]:
    @cache
    def compiled(_vendor: str) -> tuple[type[M], str, Any, list[str], list[Any]]:
        stand_ins = map(_StandIn, range(make.__code__.co_argcount))
        rows = make(*stand_ins)  # type: ignore[arg-type, call-arg]
        if rows.query.select_related or rows.query.annotations:
            raise TypeError(f"{make.__name__} must read only one model's columns.")
        compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        columns: list[Any] = [column for column, _, _ in compiler.select]
        names = [column.target.attname for column in columns]
        conversions = [
            (place, [_json] if isinstance(column.target, JSONField) else converters, column)
            for place, (converters, column) in compiler.get_converters(columns).items()
        ]
        return rows.model, sql, parameters, names, conversions

    @wraps(make)
    def read(*arguments: Any) -> list[M]:
        connection = connections[DEFAULT_DB_ALIAS]
        model, sql, parameters, names, conversions = compiled(connection.vendor)
        with connection.cursor() as cursor:
            cursor.execute(sql, [arguments[p] if isinstance(p, _Place) else p for p in parameters])
            rows = [list(row) for row in cursor.fetchall()]
        for place, converters, column in conversions:
            for convert in converters:
                for row in rows:
                    row[place] = convert(row[place], column, connection)
        return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]

    return read  # type: ignore[return-value]


@cache
def _insertion(model: type[Model]) -> tuple[str, list["Field[Any, Any]"]]:
    fields = [each for each in model._meta.concrete_fields if each is not model._meta.auto_field]
    columns = ", ".join(f'"{each.column}"' for each in fields)
    values = ", ".join("%s" for _ in fields)
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({values})', fields


def _stored(field: "Field[Any, Any]", value: Any, connection: Any) -> Any:
    plain = type(value) in (int, str) and not isinstance(field, JSONField)
    return value if plain else field.get_db_prep_save(value, connection)


def insert(rows: Sequence[Model]) -> None:
    """Insert rows of one model, as `bulk_create` does, but without learning their ids.

    Call this inside a command.
    """
    if not rows:
        return
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insertion(type(rows[0]))
    values = [
        [_stored(each, getattr(row, each.attname), connection) for each in fields] for row in rows
    ]
    with connection.cursor() as cursor:
        cursor.executemany(sql, values)


def insert_values(
    model: type[Model], fields: Sequence[str], rows: Sequence[Sequence[object]]
) -> None:
    """Insert hundreds of rows of plain numbers, text or bytes, in few statements."""
    named = {each.name: each.column for each in model._meta.concrete_fields}
    columns = ", ".join(f'"{named[name]}"' for name in fields)
    start = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES '
    places = f"({', '.join(['%s'] * len(fields))})"
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        for first in range(0, len(rows), ROWS_A_STATEMENT):
            some = rows[first : first + ROWS_A_STATEMENT]
            values: list[Any] = list(chain.from_iterable(some))
            cursor.execute(start + ", ".join([places] * len(some)), values)
