"""Fixed SQL, for the paths where the ORM costs too much or cannot write the statement.

Those are a move, the leaderboards, a contest's standings, and deleting games. Columns and value
conversions still come from the models. `benchmarks/fixed_sql.py` measures what a move gains.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, date, datetime
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, Model

Row = TypeVar("Row", bound=Model)
_Reader = Callable[[Sequence[Any], BaseDatabaseWrapper], Any]


def run(sql: str, params: Sequence[object] | Mapping[str, object] = ()) -> list[tuple[Any, ...]]:
    """Run `sql` and return its rows, if any, as the driver gives them."""
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        if isinstance(params, Mapping):
            cursor.execute(sql, {name: _adapted(params[name], database) for name in params})
        else:
            cursor.execute(sql, [_adapted(value, database) for value in params])
        # psycopg builds `description` on each access, which costs more than reading a row.
        return cursor.fetchall() if sql.startswith("SELECT") or cursor.description else []


def first(
    model: type[Row], clauses: str, params: Sequence[object], related: str = ""
) -> Row | None:
    """`SELECT … FROM model clauses`. If `clauses` joins the foreign key `related`, it is loaded."""
    select, read, read_related = _select(model, related)
    database = connections[DEFAULT_DB_ALIAS]
    for values in run(f"{select} {clauses}", params):
        row: Row = read(values, database)
        if read_related:
            setattr(row, related, read_related(values, database))
        return row
    return None


def columns(model: type[Model], names: tuple[str, ...]) -> str:
    """The columns of these attributes, in the order in which `instances` reads them."""
    return _columns(_fields(model, names))


def instances(model: type[Row], names: tuple[str, ...], rows: Iterable[Sequence[Any]]) -> list[Row]:
    """Rows of `columns(model, names)` as instances, with the other fields deferred."""
    read, database = _reader(model, 0, names), connections[DEFAULT_DB_ALIAS]
    return [read(values, database) for values in rows]


def placeholders(count: int) -> str:
    """`%s, %s, …`. For no values it is `NULL`, so that `IN (…)` is valid and matches nothing."""
    return ", ".join(["%s"] * count) or "NULL"


def as_uuid(stored: UUID | str) -> UUID:
    """SQLite's driver returns an id as text."""
    return stored if isinstance(stored, UUID) else UUID(stored)


def as_moment(stored: datetime) -> datetime:
    """SQLite's driver returns a time without its zone."""
    return stored if stored.tzinfo else stored.replace(tzinfo=UTC)


def insert(*rows: Model) -> None:
    """Like `bulk_create`, for rows of one model that already have their keys."""
    model = type(rows[0])
    fields = _fields(model)
    names = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join([f"({placeholders(len(fields))})"] * len(rows))
    _write(f"INSERT INTO {model._meta.db_table} ({names}) VALUES {values}", rows, fields)


def update(row: Model, names: tuple[str, ...]) -> None:
    """Like `save(update_fields=names)`, but sends no signals."""
    meta, fields = row._meta, _fields(type(row), names)
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE {meta.db_table} SET {changes} WHERE "{meta.pk.column}" = %s'
    _write(sql, [row], [*fields, meta.pk])


def _write(sql: str, rows: Iterable[Model], fields: Sequence["Field[Any, Any]"]) -> None:
    """Run `sql` with these fields of each row as its parameters."""
    database = connections[DEFAULT_DB_ALIAS]
    params = [
        field.get_db_prep_save(getattr(row, field.attname), database)
        for row in rows
        for field in fields
    ]
    with database.cursor() as cursor:
        cursor.execute(sql, params)


def _adapted(value: Any, database: BaseDatabaseWrapper) -> Any:
    if isinstance(value, datetime):
        return database.ops.adapt_datetimefield_value(value)
    if isinstance(value, date):
        return database.ops.adapt_datefield_value(value)
    if isinstance(value, UUID) and not database.features.has_native_uuid_field:
        return value.hex
    return value


@cache
def _fields(model: type[Model], only: tuple[str, ...] = ()) -> list["Field[Any, Any]"]:
    return [field for field in model._meta.concrete_fields if not only or field.attname in only]


def _columns(fields: Iterable["Field[Any, Any]"]) -> str:
    return ", ".join(f'{field.model._meta.db_table}."{field.column}"' for field in fields)


@cache
def _select(model: type[Model], related: str) -> tuple[str, _Reader, _Reader | None]:
    other: Any = model._meta.get_field(related).related_model if related else None
    fields = _fields(model) + (_fields(other) if other else [])
    select = f"SELECT {_columns(fields)} FROM {model._meta.db_table}"
    return select, _reader(model, 0), _reader(other, len(_fields(model))) if other else None


@cache
def _reader(model: type[Model], start: int, only: tuple[str, ...] = ()) -> _Reader:
    """Makes an instance of the values from `start` on, converted as the ORM would."""
    database = connections[DEFAULT_DB_ALIAS]
    names = [field.attname for field in _fields(model, only)]
    columns = [field.get_col(model._meta.db_table) for field in _fields(model, only)]
    conversions = [
        (at, convert, column)
        for at, column in enumerate(columns)
        for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]

    def read(row: Sequence[Any], database: BaseDatabaseWrapper) -> Model:
        values = list(row[start : start + len(names)])
        for at, convert, column in conversions:
            values[at] = convert(values[at], column, database)
        return model.from_db(DEFAULT_DB_ALIAS, names, values)

    return read
