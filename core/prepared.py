"""This module compiles a query once, for the few that every ball and every sale makes.

Django takes ten times as long to write such a query's SQL as the database takes to answer it.

    @prepared
    def offers_of(session_id: int) -> QuerySet[Offer]:
        return Offer.objects.filter(session_id=session_id)

    offers_of(7)  # A list, read from the database now.

The function is called once, with stand-ins, so it may only hand its arguments to lookups. They
are whole numbers or text. It may use `select_related`, but no annotations or prefetching.

Django has no public way to compile a queryset, so this file, and no other, asks its compiler for
the SQL and the column converters. That is why pyproject.toml holds Django to one feature release.
"""

from collections.abc import Callable, Sequence
from functools import cache, wraps
from itertools import chain
from types import NoneType
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, JSONField, Model, QuerySet
from django.db.models.query import get_related_populators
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


class _Statement:
    """This is a function's query, as one kind of database takes it."""

    def __init__(self, make: Callable[..., QuerySet[Any, Any]]) -> None:
        rows = make(*map(_StandIn, range(make.__code__.co_argcount)))
        self.model, self.query = rows.model, rows.query
        self.compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = self.compiler.as_sql()
        self.columns = [column for column, _, _ in self.compiler.select]
        self.conversions = [
            (place, [_json] if isinstance(column.output_field, JSONField) else converters, column)
            for place, (converters, column) in self.compiler.get_converters(self.columns).items()
        ]

    def run(self, arguments: Sequence[Any]) -> list[list[Any]]:
        connection = connections[DEFAULT_DB_ALIAS]
        filled = [arguments[p] if isinstance(p, _Place) else p for p in self.parameters]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, filled)
            rows = [list(row) for row in cursor.fetchall()]
        for place, converters, column in self.conversions:
            for convert in converters:
                for row in rows:
                    row[place] = convert(row[place], column, connection)
        return rows


def prepared(make: Callable[P, QuerySet[M]]) -> Callable[P, list[M]]:
    @cache
    def compiled(_vendor: str) -> tuple[_Statement, list[str], list[Any]]:
        statement = _Statement(make)
        if statement.query.annotations:
            raise TypeError(f"{make.__name__} must read only models' own columns.")
        layout, select = statement.compiler.klass_info, statement.compiler.select
        names = [statement.columns[place].target.attname for place in layout["select_fields"]]
        # The stubs describe a later Django, which takes one more argument.
        related = get_related_populators(layout, select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]
        return statement, names, related

    @wraps(make)
    def read(*arguments: Any) -> list[M]:
        statement, names, relations = compiled(connections[DEFAULT_DB_ALIAS].vendor)
        found = []
        for row in statement.run(arguments):
            found.append(statement.model.from_db(DEFAULT_DB_ALIAS, names, row[: len(names)]))
            for relation in relations:
                relation.populate(row, found[-1])
        return found

    return read  # type: ignore[return-value]


def prepared_values(make: Callable[P, QuerySet[Any, Any]]) -> Callable[P, list[list[Any]]]:
    """Prepare a `values_list`, which may have annotations. Each row is a list."""
    compiled = cache(lambda _vendor: _Statement(make))

    @wraps(make)
    def read(*arguments: Any) -> list[list[Any]]:
        return compiled(connections[DEFAULT_DB_ALIAS].vendor).run(arguments)

    return read  # type: ignore[return-value]


@cache
def _insertion(model: type[Model]) -> tuple[str, list["Field[Any, Any]"]]:
    fields = [each for each in model._meta.concrete_fields if each is not model._meta.auto_field]
    columns = ", ".join(f'"{each.column}"' for each in fields)
    values = ", ".join("%s" for _ in fields)
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({values})', fields


def _stored(field: "Field[Any, Any]", value: Any, connection: Any) -> Any:
    plain = type(value) in (int, str, bool, NoneType) and not isinstance(field, JSONField)
    return value if plain else field.get_db_prep_save(value, connection)


def _values(row: Model, fields: list["Field[Any, Any]"], connection: Any) -> list[Any]:
    return [_stored(each, getattr(row, each.attname), connection) for each in fields]


def insert(rows: Sequence[Model]) -> None:
    """Insert rows of one model, as `bulk_create` does, but without learning their ids.

    Call this inside a command.
    """
    if not rows:
        return
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insertion(type(rows[0]))
    values = [_values(row, fields, connection) for row in rows]
    with connection.cursor() as cursor:
        cursor.executemany(sql, values)


def create(row: Model) -> None:
    """Insert one row and give it its id, without calling its `save`."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insertion(type(row))
    values = _values(row, fields, connection)
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":  # Older ones have no RETURNING.
            cursor.execute(sql, values)
            row.pk = cursor.lastrowid
        else:
            cursor.execute(f"{sql} RETURNING id", values)
            [row.pk] = cursor.fetchone()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


@cache
def _change(model: type[Model], names: tuple[str, ...]) -> tuple[str, list["Field[Any, Any]"]]:
    named = {each.name: each for each in model._meta.concrete_fields}
    fields = [named[name] for name in names]
    columns = ", ".join(f'"{each.column}" = %s' for each in fields)
    where = f'"{model._meta.pk.column}" = %s'
    return f'UPDATE "{model._meta.db_table}" SET {columns} WHERE {where}', fields


def update(row: Model, names: tuple[str, ...]) -> None:
    """Write these fields of a row that this command has read, without calling its `save`."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _change(type(row), names)
    values = _values(row, fields, connection)
    with connection.cursor() as cursor:
        cursor.execute(sql, [*values, row.pk])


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
